/* Times are compared only if the process as a whole became slower or faster by more than noise.
 * Start-up and shutdown are judged apart, since they vary by themselves. */
#include "analyse/diff/times.h"

#include "analyse/replay/sources.h"
#include "analyse/roles/shape.h"
#include "base/hash.h"
#include "read/render/users_frame.h"

enum {
    LEAST_CHANGE_NS = 200000000,       /* of a process */
    LEAST_EDGE_CHANGE_NS = 1000000000, /* of its start-up or shutdown */
    LEAST_PART = 10, /* a change is at least a tenth of the old time, and a path a tenth of that */
    CALLERS = 2,     /* of the user's frame, that tell paths apart */
};

/* A rebuild moves lines and addresses, and may inline or rename functions. So the paths that one
 * level leaves without a counterpart are tried on the next. */
enum level {
    SAME_BUILD,
    SAME_FUNCTIONS,
    SAME_CALLER,
    SAME_CALL,
    LEVELS,
};

/* The sites of one side that read the same. */
struct path {
    char *text;
    uint64_t keys[LEVELS];
    const struct ftr_function *function;
    bool is_matched;
    int side;
    size_t first_site; /* sites are numbered in the order of their first calls */
    struct ftr_site_timing sums;
    UT_hash_handle hh;
};

struct comparison {
    struct ftr_pair *pair;
    int64_t least; /* for a path's change to count; 0 if none does */
};

/* True for time that belongs to start-up or shutdown. */
static bool is_edge(const struct ftr_function *function, enum ftr_spent spent)
{
    uint64_t roles = function ? ftr_mpi_roles_of(function) : 0;
    return (roles & FTR_ROLE(init)) || ((roles & FTR_ROLE(finalize)) && spent == FTR_IN_CALL);
}

static bool stands_out(int64_t one, int64_t other, int64_t least)
{
    return llabs(one - other) >= ftr_later(least, (one < other ? one : other) / LEAST_PART);
}

static void add_timing(struct ftr_site_timing *sums, const struct ftr_site_timing *more)
{
    sums->count += more->count;
    for (enum ftr_spent spent = 0; spent < FTR_SPENT_KINDS; spent++)
        sums->times[spent] =
            ftr_clamp(sums->times[spent] + more->times[spent], -FTR_LONGEST_TIME, FTR_LONGEST_TIME);
}

/* Sets the side's totals, and returns the time of its start-up and shutdown. */
static int64_t add_up(struct ftr_diff_side *side)
{
    int64_t edges = ftr_timing_tail(&side->timing, side->reader);
    side->outside = edges;
    side->total = ftr_timing_total(&side->timing, side->reader);
    for (size_t site = 0; site < side->timing.capacity; site++) {
        const struct ftr_function *function = ftr_reader_site_function(side->reader, site);
        const int64_t *times = side->timing.sites[site].times;
        side->outside = ftr_sane_time(side->outside + times[FTR_BEFORE_CALL]);
        for (enum ftr_spent spent = 0; spent < FTR_SPENT_KINDS; spent++)
            if (is_edge(function, spent))
                edges = ftr_sane_time(edges + times[spent]);
    }
    return edges;
}

static uint64_t hash_text(uint64_t key, const char *text)
{
    return ftr_hash(key, text, strlen(text));
}

static uint64_t hash_function(uint64_t key, struct ftr_source_frame frame)
{
    return hash_text(key, frame.function ? frame.function : "?");
}

static void set_keys(struct path *path, const struct ftr_frames *frames, const char *call)
{
    struct ftr_frames own = ftr_users_frames(frames);
    uint64_t *keys = path->keys;
    keys[SAME_CALL] = hash_text(0, call);
    keys[SAME_CALLER] = own.count ? hash_function(keys[SAME_CALL], own.all[0]) : keys[SAME_CALL];
    keys[SAME_FUNCTIONS] = hash_function(keys[SAME_CALL], ftr_users_frame(frames).library_call);
    keys[SAME_BUILD] = hash_text(0, path->text);
    for (size_t i = 0; i < own.count && i <= CALLERS; i++) {
        const struct ftr_module *module = own.all[i].location->module;
        keys[SAME_FUNCTIONS] = hash_function(keys[SAME_FUNCTIONS], own.all[i]);
        keys[SAME_BUILD] = hash_text(keys[SAME_BUILD], module ? module->build_id : "");
    }
    ftr_frames_free(&own);
}

static struct path *paths_of(const struct ftr_diff_side *side, int index)
{
    struct path *paths = NULL, *path;
    struct ftr_text text = {0};
    for (size_t site = 0; site < side->timing.capacity; site++, text.size = 0) {
        const struct ftr_function *function = ftr_reader_site_function(side->reader, site);
        if (!function || !side->timing.sites[site].count)
            continue;
        struct ftr_frames frames = ftr_frames_of_site(side->reader, site);
        ftr_text_put(&text, function->name);
        ftr_frames_phrase(&text, &frames, CALLERS);
        HASH_FIND(hh, paths, text.data, text.size, path);
        if (!path) {
            path = ftr_alloc(1, sizeof *path);
            *path = (struct path){.text = ftr_copy(text.data, text.size),
                                  .function = function,
                                  .side = index,
                                  .first_site = site};
            set_keys(path, &frames, function->name);
            HASH_ADD_KEYPTR(hh, paths, path->text, text.size, path);
        }
        add_timing(&path->sums, &side->timing.sites[site]);
        ftr_frames_free(&frames);
    }
    ftr_text_free(&text);
    return paths;
}

static void add_change(struct ftr_pair *pair, struct ftr_time_change change)
{
    FTR_RESERVE(pair->changes, pair->change_capacity, pair->change_count + 1);
    pair->changes[pair->change_count++] = change;
}

/* Compares what these paths took together on each side. The longest of B's gives the name. */
static void compare_group(const struct comparison *comparison, struct path *const *paths,
                          size_t count)
{
    struct ftr_site_timing sums[2] = {{0}, {0}};
    size_t counts[2] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        add_timing(&sums[paths[i]->side], &paths[i]->sums);
        counts[paths[i]->side]++;
        paths[i]->is_matched = true;
    }
    for (enum ftr_spent spent = 0; spent < FTR_SPENT_KINDS; spent++) {
        int64_t one = ftr_sane_time(sums[0].times[spent]);
        int64_t other = ftr_sane_time(sums[1].times[spent]);
        if (is_edge(paths[0]->function, spent)
                ? !stands_out(one, other, LEAST_EDGE_CHANGE_NS)
                : !comparison->least || llabs(one - other) < comparison->least)
            continue;
        const struct path *named = paths[count - 1];
        for (size_t i = 0; i < count; i++)
            if (paths[i]->side == named->side &&
                paths[i]->sums.times[spent] > named->sums.times[spent])
                named = paths[i];
        char *text =
            ftr_format("%s%s", named->text, counts[named->side] > 1 ? ", and the like" : "");
        add_change(comparison->pair, (struct ftr_time_change){
                                         .path = ftr_printable_copy(text),
                                         .spent = spent,
                                         .times = {one, other},
                                         .counts = {sums[0].count, sums[1].count},
                                     });
        free(text);
    }
}

static int by_key_then_side(const void *left, const void *right, void *level)
{
    const struct path *one = *(struct path *const *)left, *other = *(struct path *const *)right;
    uint64_t first = one->keys[*(enum level *)level], second = other->keys[*(enum level *)level];
    if (first != second)
        return first < second ? -1 : 1;
    if (one->side != other->side)
        return one->side - other->side;
    return (one->first_site > other->first_site) - (one->first_site < other->first_site);
}

/* If the sides have equally many paths with one key, they pair in the order of their first calls.
 * Returns how many paths are left, which are moved to the front. */
static size_t match(const struct comparison *comparison, struct path **paths, size_t count,
                    enum level level)
{
    qsort_r(paths, count, sizeof(struct path *), by_key_then_side, &level);
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t of_a = 0;
        while (end < count && paths[end]->keys[level] == paths[first]->keys[level])
            of_a += paths[end++]->side == 0;
        if (2 * of_a == end - first)
            for (size_t i = first; i < first + of_a; i++)
                compare_group(comparison, (struct path *[]){paths[i], paths[i + of_a]}, 2);
        else if (of_a && of_a < end - first)
            compare_group(comparison, paths + first, end - first);
    }
    size_t left = 0;
    for (size_t i = 0; i < count; i++)
        if (!paths[i]->is_matched)
            paths[left++] = paths[i];
    return left;
}

static void free_path(struct path *path)
{
    free(path->text);
    free(path);
}

static void compare_paths(const struct comparison *comparison)
{
    struct path *tables[] = {paths_of(&comparison->pair->sides[0], 0),
                             paths_of(&comparison->pair->sides[1], 1)};
    struct path **paths =
        ftr_alloc(HASH_COUNT(tables[0]) + HASH_COUNT(tables[1]) + 1, sizeof(struct path *));
    size_t count = 0;
    for (int side = 0; side < 2; side++)
        for (struct path *path = tables[side]; path; path = path->hh.next)
            paths[count++] = path;
    for (enum level level = 0; level < LEVELS; level++)
        count = match(comparison, paths, count, level);
    for (size_t i = 0; i < count; i++)
        compare_group(comparison, &paths[i], 1);
    free(paths);
    for (int side = 0; side < 2; side++)
        FTR_TABLE_FREE(tables[side], free_path);
}

void ftr_compare_times(struct ftr_pair *pair)
{
    int64_t edges[2], steady[2], tails[2];
    for (int i = 0; i < 2; i++) {
        struct ftr_diff_side *side = &pair->sides[i];
        edges[i] = add_up(side);
        steady[i] = side->total - edges[i];
        tails[i] = ftr_timing_tail(&side->timing, side->reader);
    }
    bool steady_changed = stands_out(steady[0], steady[1], LEAST_CHANGE_NS);
    pair->time_changed = steady_changed || stands_out(edges[0], edges[1], LEAST_EDGE_CHANGE_NS);
    if (!pair->time_changed || pair->sides[0].has_gap || pair->sides[1].has_gap)
        return;
    compare_paths(
        &(struct comparison){pair, steady_changed ? llabs(steady[0] - steady[1]) / LEAST_PART : 0});
    if (stands_out(tails[0], tails[1], LEAST_EDGE_CHANGE_NS))
        add_change(pair, (struct ftr_time_change){.path = ftr_strdup("the end of the process"),
                                                  .spent = FTR_BEFORE_CALL,
                                                  .times = {tails[0], tails[1]}});
}

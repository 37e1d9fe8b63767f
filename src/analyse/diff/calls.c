#include "analyse/diff/calls.h"

#include "analyse/diff/alike.h"
#include "analyse/roles/shape.h"
#include "read/render/render.h"

enum {
    LONGEST_ARGS = 300
};

struct call_count {
    const char *function;
    uint64_t by_side[2];
    UT_hash_handle hh;
};

struct function_facts {
    bool known, varies, is_mpi;
    bool takes_any;                 /* of several requests, whichever completes first */
    const struct ftr_field *source; /* or NULL */
};

struct walk {
    struct ftr_diff_side *side;
    int index, main_thread;
    bool has_mpi;
    struct function_facts *functions;
    size_t capacity;
    struct call_count **call_counts;
};

/* How often polls and queries are called, and what they find, depends on timing. */
static const struct function_facts *facts_of(struct walk *walk, const struct ftr_function *function)
{
    FTR_RESERVE(walk->functions, walk->capacity, (size_t)function->number + 1);
    struct function_facts *facts = &walk->functions[function->number];
    if (facts->known)
        return facts;
    uint64_t roles = ftr_mpi_roles_of(function);
    *facts = (struct function_facts){
        .known = true,
        .varies = (function->traits & FTR_QUERY) || (roles & (FTR_ROLE(test) | FTR_ROLE(some))) ||
                  ftr_has_word(function->roles, "fi-poll") ||
                  ftr_has_word(function->roles, "ucx-poll"),
        .is_mpi = roles & FTR_ROLE(mpi),
        .takes_any = roles & (FTR_ROLE(any) | FTR_ROLE(some)),
        .source = ftr_field_used_as(function, "source"),
    };
    return facts;
}

static bool is_race(const struct function_facts *facts, const struct ftr_item *call)
{
    const char *source = facts->source ? ftr_constant_of(call, facts->source) : NULL;
    return !call->fruitless && !call->unfinished &&
           (facts->takes_any || (source && strcmp(source, "MPI_ANY_SOURCE") == 0));
}

static void count_call(struct walk *walk, const char *function)
{
    struct call_count *count;
    HASH_FIND_STR(*walk->call_counts, function, count);
    if (!count) {
        count = ftr_alloc(1, sizeof *count);
        count->function = function;
        HASH_ADD_KEYPTR(hh, *walk->call_counts, function, strlen(function), count);
    }
    count->by_side[walk->index]++;
}

static const struct ftr_item *next_call(struct walk *walk)
{
    for (const struct ftr_item *item; (item = ftr_reader_next(walk->side->reader));) {
        ftr_negotiated_add(&walk->side->negotiated, item);
        if (item->event) {
            walk->side->has_gap |= ftr_item_is_event(item, "dropped");
            continue;
        }
        const struct function_facts *facts = facts_of(walk, item->function);
        walk->has_mpi |= facts->is_mpi;
        walk->side->has_race = walk->side->has_race || is_race(facts, item);
        if (!item->in && (facts->is_mpi || !walk->has_mpi || item->thread == 0))
            ftr_timing_add(&walk->side->timing, item);
        if (item->in || item->fruitless || (facts->varies && !item->unfinished))
            continue;
        if (walk->main_thread < 0)
            walk->main_thread = item->thread;
        if (item->thread == walk->main_thread)
            return item;
        if (facts->is_mpi || !walk->has_mpi) /* not the MPI library's own threads */
            count_call(walk, item->function->name);
    }
    return NULL;
}

static char *describe_call(const struct ftr_item *call)
{
    if (!call)
        return NULL;
    struct ftr_text args = {0}, text = {0};
    ftr_render_args(&(struct ftr_emitter){.out = &args, .syntax = FTR_YAML}, call);
    args.size -= args.size && args.data[args.size - 1] == '\n';
    ftr_text_printable(&text, call->function->name, strlen(call->function->name));
    ftr_text_put(&text, " ");
    ftr_text_printable(&text, args.data, args.size < LONGEST_ARGS ? args.size : LONGEST_ARGS);
    ftr_text_put(&text, args.size > LONGEST_ARGS ? "..." : "");
    ftr_text_put(&text, call->unfinished ? " never returned" : " = ");
    if (!call->unfinished)
        ftr_render_plain(&text, call->reader,
                         ftr_item_value(call, ftr_field_named(call->function, "ret")));
    ftr_text_free(&args);
    ftr_text_string(&text);
    return text.data;
}

static void add_difference(struct ftr_pair *pair, const struct ftr_item *const calls[2],
                           const char *what, uint64_t like_calls)
{
    struct ftr_difference *difference = ftr_pair_add(pair, FTR_DIFFER_CALL, what, NULL, NULL);
    difference->like_calls = like_calls;
    difference->time = calls[0] ? calls[0]->t : INT64_MAX;
    for (int i = 0; i < 2; i++) {
        difference->values[i] = describe_call(calls[i]);
        if (calls[i])
            difference->sites[i] =
                ftr_printable_copy(ftr_reader_site(calls[i]->reader, calls[i]->site));
    }
}

static void compare_counts(struct ftr_pair *pair, const struct call_count *count)
{
    for (; count; count = count->hh.next) {
        if (count->by_side[0] == count->by_side[1])
            continue;
        struct ftr_difference *difference =
            ftr_pair_add(pair, FTR_DIFFER_CALL, "count", NULL, NULL);
        difference->time = INT64_MAX;
        char *name = ftr_printable_copy(count->function);
        for (int i = 0; i < 2; i++)
            difference->values[i] =
                ftr_format("%s %zu times on other threads", name, (size_t)count->by_side[i]);
        free(name);
        return;
    }
}

void ftr_compare_calls(struct ftr_pair *pair)
{
    struct call_count *call_counts = NULL;
    struct walk walks[2];
    for (int i = 0; i < 2; i++)
        walks[i] = (struct walk){
            .side = &pair->sides[i], .index = i, .main_thread = -1, .call_counts = &call_counts};
    const char *what = NULL;
    for (uint64_t like_calls = 0; !what; like_calls++) {
        const struct ftr_item *calls[] = {next_call(&walks[0]), next_call(&walks[1])};
        if ((!calls[0] && !calls[1]) || pair->sides[0].has_gap || pair->sides[1].has_gap)
            break;
        what = calls[0] && calls[1] ? ftr_call_difference(calls[0], calls[1]) : "function";
        if (what)
            add_difference(pair, calls, what, like_calls);
    }
    for (int i = 0; i < 2; i++) {
        bool had_race = pair->sides[i].has_race; /* a later one cannot explain the difference */
        while (next_call(&walks[i])) {
        }
        pair->sides[i].has_race = had_race;
        free(walks[i].functions);
    }
    if (!what && !pair->sides[0].has_gap && !pair->sides[1].has_gap)
        compare_counts(pair, call_counts);
    FTR_TABLE_FREE(call_counts, free);
}

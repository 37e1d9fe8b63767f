#include "analyse/diff/diff.h"

#include "analyse/diff/binaries.h"
#include "analyse/diff/calls.h"
#include "analyse/diff/endings.h"
#include "analyse/diff/setup.h"
#include "analyse/diff/time_notes.h"
#include "analyse/diff/times.h"

struct comparison {
    struct ftr_pair *pairs; /* by process of the first run */
    void (*compared)(uint64_t processes);
    char **endings[2];
};

const char *ftr_difference_kind_name(enum ftr_difference_kind kind)
{
    static const char *const names[] = {"transport", "provider", "library", "setting",
                                        "attribute", "call",     "ending"};
    return names[kind];
}

static void compare_processes(const struct ftr_run_process *process, void *context)
{
    struct comparison *comparison = context;
    struct ftr_pair *pair = &comparison->pairs[process->index];
    if (!pair->other)
        return;
    struct ftr_text problem = {0};
    pair->sides[0].reader = ftr_run_reader(process, 0, &problem);
    pair->sides[1].reader = ftr_run_reader(pair->other, 0, &problem);
    ftr_text_free(&problem);
    if (pair->sides[0].reader && pair->sides[1].reader) {
        ftr_compare_calls(pair);
        ftr_compare_setup(pair);
        ftr_compare_binaries(pair);
        ftr_compare_times(pair);
    }
    const char *ending = comparison->endings[0][process->index];
    const char *other_ending = comparison->endings[1][pair->other->index];
    if (ending && other_ending && strcmp(ending, other_ending) != 0)
        ftr_pair_add(pair, FTR_DIFFER_ENDING, "ending", ending, other_ending);
    for (struct ftr_diff_side *side = pair->sides; side < pair->sides + 2; side++) {
        side->has_gap |= !side->reader;
        ftr_negotiated_free(&side->negotiated);
        ftr_timing_free(&side->timing);
        ftr_reader_close(side->reader);
    }
    comparison->compared(1);
}

static void free_contents(struct ftr_difference *difference)
{
    for (int i = 0; i < 2; i++) {
        free(difference->values[i]);
        free(difference->sites[i]);
    }
    free(difference->name);
    free(difference->key);
    ftr_ranks_free(&difference->ranks);
}

/* Takes over the contents of `found`. Calls count as alike if they are from the same sites. */
static void keep(struct ftr_diff *diff, struct ftr_difference *found, int world, int rank)
{
    char *const *marks = found->sites[0] || found->sites[1] ? found->sites : found->values;
    found->key = ftr_format("%d %d %d %s\n%s\n%s", found->kind, world, rank < 0, found->name,
                            marks[0] ? marks[0] : "\n", marks[1] ? marks[1] : "\n");
    struct ftr_difference *kept;
    HASH_FIND_STR(diff->differences, found->key, kept);
    if (kept) {
        kept->time = found->time < kept->time ? found->time : kept->time;
        free_contents(found);
    } else {
        kept = ftr_copy(found, sizeof *found);
        kept->world = world;
        HASH_ADD_KEYPTR(hh, diff->differences, kept->key, strlen(kept->key), kept);
    }
    if (rank >= 0)
        ftr_ranks_add(&kept->ranks, rank, rank);
}

/* "4", or "4+2" with a spawned world, from the sizes of the worlds or else the processes. */
static char *describe_size(const struct ftr_run *run)
{
    struct ftr_text text = {0};
    for (size_t i = 0; i < run->world_count; i++)
        ftr_text_printf(&text, "%s%zu", i ? "+" : "",
                        run->worlds[i].size ? (size_t)run->worlds[i].size : run->worlds[i].count);
    if (!run->world_count)
        ftr_text_printf(&text, "%zu", run->process_count);
    ftr_text_string(&text);
    return text.data;
}

static void compare_sizes(struct ftr_diff *diff, const struct ftr_run *one,
                          const struct ftr_run *other)
{
    struct ftr_difference size = {.kind = FTR_DIFFER_SETTING,
                                  .name = ftr_strdup("processes"),
                                  .values = {describe_size(one), describe_size(other)}};
    if (strcmp(size.values[0], size.values[1]) != 0)
        keep(diff, &size, 0, -1);
    else
        free_contents(&size);
}

static int compare_start_times(const void *left, const void *right)
{
    const struct ftr_run_process *const *one = left, *const *other = right;
    return ((*one)->start_wall_ns > (*other)->start_wall_ns) -
           ((*one)->start_wall_ns < (*other)->start_wall_ns);
}

static const struct ftr_run_process **list_unranked(const struct ftr_run *run, size_t *count)
{
    const struct ftr_run_process **list = ftr_alloc(run->process_count, sizeof(void *));
    *count = 0;
    for (size_t i = 0; i < run->process_count; i++)
        if (run->processes[i].rank < 0)
            list[(*count)++] = &run->processes[i];
    qsort(list, *count, sizeof(void *), compare_start_times);
    return list;
}

/* Ranks pair with the same rank, and other processes in the order in which they started. */
static size_t pair_up(struct ftr_pair *pairs, const struct ftr_run *one,
                      const struct ftr_run *other)
{
    size_t paired = 0, counts[2];
    for (size_t i = 0; i < one->process_count && one->processes[i].rank >= 0; i++) {
        pairs[i].other = ftr_run_find(other, one->processes[i].world, one->processes[i].rank);
        paired += pairs[i].other != NULL;
    }
    const struct ftr_run_process **lists[] = {list_unranked(one, &counts[0]),
                                              list_unranked(other, &counts[1])};
    for (size_t i = 0; i < counts[0] && i < counts[1]; i++, paired++)
        pairs[lists[0][i]->index].other = lists[1][i];
    free(lists[0]);
    free(lists[1]);
    return paired;
}

static int compare_differences(struct ftr_difference *one, struct ftr_difference *other)
{
    if (one->kind != other->kind)
        return one->kind < other->kind ? -1 : 1;
    return (one->time > other->time) - (one->time < other->time);
}

static void note_races(struct ftr_diff *diff, const struct ftr_ranks *racers)
{
    const struct ftr_difference *call = diff->differences;
    while (call && call->kind != FTR_DIFFER_CALL)
        call = call->hh.next;
    if (!call || !racers->count)
        return;
    ftr_text_put(&diff->notes, ftr_ranks_size(racers) > 1 ? "Ranks " : "Rank ");
    ftr_ranks_print(&diff->notes, racers, 8);
    ftr_text_put(&diff->notes, " had asked for any source or any of several requests, so calls "
                               "may differ by timing alone.\n");
}

static void free_endings(char **endings, const struct ftr_run *run)
{
    for (size_t i = 0; i < run->process_count; i++)
        free(endings[i]);
    free(endings);
}

struct ftr_diff ftr_diff_runs(const struct ftr_run *one, const struct ftr_run *other,
                              size_t most_paths, void (*compared)(uint64_t processes))
{
    struct ftr_diff diff = {0};
    struct comparison comparison = {ftr_alloc(one->process_count, sizeof(struct ftr_pair)),
                                    compared,
                                    {ftr_describe_endings(one), ftr_describe_endings(other)}};
    size_t paired = pair_up(comparison.pairs, one, other), partial = 0;
    struct ftr_ranks racers = {0};
    compare_sizes(&diff, one, other);
    ftr_run_each(one, compare_processes, &comparison);
    for (size_t i = 0; i < one->process_count; i++) {
        struct ftr_pair *pair = &comparison.pairs[i];
        for (size_t j = 0; j < pair->count; j++)
            keep(&diff, &pair->found[j], one->processes[i].world, one->processes[i].rank);
        partial += pair->sides[0].has_gap || pair->sides[1].has_gap;
        if ((pair->sides[0].has_race || pair->sides[1].has_race) && one->processes[i].rank >= 0)
            ftr_ranks_add(&racers, one->processes[i].rank, one->processes[i].rank);
        free(pair->found);
        ftr_note_binaries(&diff.notes, pair);
    }
    diff.binaries_changed = diff.notes.size;
    ftr_note_times(&diff, comparison.pairs, one, most_paths);
    free(comparison.pairs);
    free_endings(comparison.endings[0], one);
    free_endings(comparison.endings[1], other);
    HASH_SORT(diff.differences, compare_differences);

    note_races(&diff, &racers);
    ftr_ranks_free(&racers);
    ftr_run_describe_gaps(one, "A: ", &diff.notes);
    ftr_run_describe_gaps(other, "B: ", &diff.notes);
    if (paired < one->process_count || paired < other->process_count)
        ftr_text_printf(&diff.notes,
                        "Only processes that both runs have were compared: %zu of A's %zu and B's "
                        "%zu.\n",
                        paired, one->process_count, other->process_count);
    if (partial)
        ftr_text_printf(&diff.notes,
                        "Calls were compared only up to a gap in the journal, for %zu of %zu "
                        "processes.\n",
                        partial, paired);
    return diff;
}

static void free_difference(struct ftr_difference *difference)
{
    free_contents(difference);
    free(difference);
}

void ftr_diff_free(struct ftr_diff *diff)
{
    FTR_TABLE_FREE(diff->differences, free_difference);
    FTR_TABLE_FREE(diff->time_changes, ftr_time_change_free);
    ftr_text_free(&diff->notes);
}

#include "analyse/diff/time_notes.h"

#include "analyse/findings/phrases.h"
#include "analyse/replay/sources.h"
#include <inttypes.h>

void ftr_time_change_free(struct ftr_time_change *change)
{
    ftr_ranks_free(&change->ranks);
    free(change->path);
    free(change->key);
    free(change);
}

static bool is_slower(const struct ftr_time_change *change)
{
    return change->times[1] > change->times[0];
}

/* Takes over `found`. The times and counts are sums until all processes are in. */
static void join(struct ftr_diff *diff, struct ftr_time_change *found,
                 const struct ftr_run_process *process)
{
    char *key = ftr_format("%d %d %d %d %s", found->spent, is_slower(found), process->world,
                           process->rank < 0, found->path);
    struct ftr_time_change *kept;
    HASH_FIND_STR(diff->time_changes, key, kept);
    if (kept) {
        free(key);
        free(found->path);
    } else {
        kept = ftr_alloc(1, sizeof *kept);
        *kept = (struct ftr_time_change){
            .path = found->path, .spent = found->spent, .world = process->world, .key = key};
        HASH_ADD_KEYPTR(hh, diff->time_changes, key, strlen(key), kept);
    }
    for (int i = 0; i < 2; i++) {
        kept->times[i] = ftr_sane_time(kept->times[i] + found->times[i]);
        kept->counts[i] += found->counts[i];
    }
    kept->processes++;
    if (process->rank >= 0)
        ftr_ranks_add(&kept->ranks, process->rank, process->rank);
}

/* More work on one rank makes as much waiting on the others. The cause is to come first. */
static int64_t weight_of(const struct ftr_time_change *change)
{
    return llabs(change->times[1] - change->times[0]) * (change->spent == FTR_BEFORE_CALL ? 2 : 1);
}

static int heavier_first(struct ftr_time_change *one, struct ftr_time_change *other)
{
    return (weight_of(one) < weight_of(other)) - (weight_of(one) > weight_of(other));
}

static const char *phrase_change(int64_t one, int64_t other)
{
    return ftr_phrase("%s -> %s", ftr_phrase_duration(one), ftr_phrase_duration(other));
}

static void tell_change(struct ftr_text *out, const struct ftr_time_change *change)
{
    ftr_text_put(out, is_slower(change) ? "Slower" : "Faster");
    if (change->ranks.count) {
        ftr_text_put(out, change->world ? ftr_phrase(" on world %d", change->world) : " on");
        ftr_text_put(out, change->processes > 1 ? " ranks " : " rank ");
        ftr_ranks_print(out, &change->ranks, 8);
    }
    ftr_text_printf(out, ": %s %s %s", phrase_change(change->times[0], change->times[1]),
                    change->spent == FTR_IN_CALL ? "in" : "of its own work before", change->path);
    if (change->counts[0] != change->counts[1])
        ftr_text_printf(out, " (%" PRIu64 " -> %" PRIu64 " calls)", change->counts[0],
                        change->counts[1]);
    ftr_text_put(out, "\n");
}

static void tell_totals(struct ftr_text *out, const struct ftr_pair *pairs, size_t count)
{
    int64_t longest[2] = {0, 0}, processes = 0;
    double outside[2] = {0, 0}, inside[2] = {0, 0};
    bool has_gap = false;
    for (const struct ftr_pair *pair = pairs; pair < pairs + count; pair++) {
        processes += pair->other != NULL;
        for (int i = 0; i < 2; i++) {
            const struct ftr_diff_side *side = &pair->sides[i];
            longest[i] = ftr_later(longest[i], side->total);
            outside[i] += (double)side->outside;
            inside[i] += (double)ftr_sane_time(side->total - side->outside);
            has_gap |= side->has_gap;
        }
    }
    ftr_text_printf(out, "Run time: %s.", phrase_change(longest[0], longest[1]));
    if (has_gap) {
        ftr_text_put(out, " Where a journal has a gap, times are not compared by path.\n");
        return;
    }
    ftr_text_printf(out, " The average process spent %s on its own work, and %s in calls.\n",
                    phrase_change((int64_t)outside[0] / processes, (int64_t)outside[1] / processes),
                    phrase_change((int64_t)inside[0] / processes, (int64_t)inside[1] / processes));
}

void ftr_note_times(struct ftr_diff *diff, struct ftr_pair *pairs, const struct ftr_run *run,
                    size_t most)
{
    for (size_t i = 0; i < run->process_count; i++) {
        diff->time_changed |= pairs[i].time_changed;
        for (size_t j = 0; j < pairs[i].change_count; j++)
            join(diff, &pairs[i].changes[j], &run->processes[i]);
        free(pairs[i].changes);
    }
    if (!diff->time_changed)
        return;
    for (struct ftr_time_change *change = diff->time_changes; change; change = change->hh.next) {
        for (int i = 0; i < 2; i++) {
            change->times[i] /= (int64_t)change->processes;
            change->counts[i] /= change->processes;
        }
    }
    HASH_SORT(diff->time_changes, heavier_first);
    tell_totals(&diff->notes, pairs, run->process_count);
    size_t told = 0;
    for (const struct ftr_time_change *change = diff->time_changes; change;
         change = change->hh.next)
        if (told++ < most)
            tell_change(&diff->notes, change);
    if (told > most)
        ftr_text_printf(&diff->notes, "... and %s in time; --all shows them\n",
                        ftr_phrase_count(told - most, "smaller change"));
}

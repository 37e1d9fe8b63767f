#include "analyse/checks/races/history.h"

#include "analyse/findings/backtrace.h"
#include <stdio.h>

enum {
    MAX_COMPARED = 16 /* accesses of each effect, with one new access */
};

/* The accesses are copies, and their clocks are gone. */
struct race {
    struct ftr_suspect suspect;
    struct ftr_window_access first, second;
    enum ftr_conflict conflict;
    enum ftr_relation relation;
    uint64_t offset;
    const struct ftr_task *target;
    char window[80];
    bool is_dynamic;
};

static uint64_t line_key(const struct ftr_window_access *access)
{
    return access->event ? ftr_backtrace_key(access->event)
                         : ftr_site_key(access->start.task, access->call.site);
}

static bool repeats(const struct ftr_window_access *old, const struct ftr_window_access *access)
{
    return old->start.task == access->start.task && old->call.site == access->call.site &&
           old->event == access->event && old->region.address == access->region.address &&
           old->region.bytes == access->region.bytes && old->region.type == access->region.type;
}

static void compare(struct ftr_rma_races *races, const struct ftr_history *history,
                    const struct ftr_window_access *old, const struct ftr_window_access *access)
{
    enum ftr_relation relation = ftr_relation_of(old, access);
    enum ftr_conflict conflict = relation ? ftr_conflict_of(old, access) : FTR_NO_CONFLICT;
    uint64_t offset;
    /* Benchmarks write one buffer to one place again and again, which harms nothing. */
    if (!conflict || (old->start.task == access->start.task && old->effect == access->effect &&
                      old->buffer == access->buffer && old->effect == FTR_WRITES && !old->event &&
                      old->region.address == access->region.address))
        return;
    if (!ftr_overlaps(&races->cache, &old->region, &access->region, &offset))
        return;
    struct race *race = ftr_suspect_add(races->diagnosis, &races->suspects,
                                        line_key(old) + line_key(access), sizeof(*race));
    if (!race)
        return;
    bool in_order = old->start.time <= access->start.time;
    race->first = in_order ? *old : *access;
    race->second = in_order ? *access : *old;
    race->conflict = conflict;
    race->relation = relation;
    race->offset = offset;
    race->is_dynamic = history->is_dynamic;
    race->target = ftr_comm_task(history->window, history->member);
    snprintf(race->window, sizeof(race->window), "%s", ftr_phrase_comm(history->window));
    race->suspect.time = race->second.start.time;
    if (relation == FTR_UNORDERED) {
        ftr_doubt_open(races->diagnosis->order, &race->suspect.doubts[0], old->end, &access->start);
        ftr_doubt_open(races->diagnosis->order, &race->suspect.doubts[1], access->end, &old->start);
    }
}

static void forget(struct ftr_history *history, struct ftr_window_access *access)
{
    ftr_intervals_remove(&history->by_effect[access->effect], &access->node);
    TAILQ_REMOVE(&history->by_age, access, link);
    history->count--;
    ftr_window_access_free(access);
}

/* A line polls if it reads one flag again with no message or collective in between. */
static void note_polling(struct ftr_rma_races *races, const struct ftr_window_access *old,
                         const struct ftr_window_access *access)
{
    if (!ftr_effect_writes(access->effect) && ftr_may_be_flag(access) &&
        old->start.exchanges == access->start.exchanges && old->ended_by < access->call.id &&
        !ftr_intmap_put(&races->polling_sites,
                        ftr_mix(access->start.task->index, access->call.site), races))
        ftr_intmap_put(&races->polling_lines, line_key(access), races);
}

void ftr_history_add(struct ftr_rma_races *races, struct ftr_history *history,
                     struct ftr_window_access *access)
{
    struct ftr_window_access *replaced = NULL;
    access->node.bounds = ftr_region_bounds(&access->region);
    for (enum ftr_effect effect = 0; effect < FTR_EFFECTS; effect++) {
        struct ftr_interval *near[MAX_COMPARED];
        size_t count = ftr_intervals_find(history->by_effect[effect], access->node.bounds, near, 0,
                                          MAX_COMPARED);
        for (size_t index = 0; index < count; index++) {
            struct ftr_window_access *old = (struct ftr_window_access *)near[index];
            compare(races, history, old, access);
            if (effect == access->effect && repeats(old, access))
                replaced = old;
        }
    }
    if (replaced) {
        note_polling(races, replaced, access);
        forget(history, replaced);
    } else if (history->count >= races->limit) {
        forget(history, TAILQ_FIRST(&history->by_age));
    }
    if (!history->count++)
        TAILQ_INIT(&history->by_age);
    TAILQ_INSERT_TAIL(&history->by_age, access, link);
    ftr_intervals_add(&history->by_effect[access->effect], &access->node);
}

void ftr_history_clear(struct ftr_history *history)
{
    ftr_window_accesses_free(&history->by_age);
    memset(history->by_effect, 0, sizeof(history->by_effect));
    history->count = 0;
}

static const char *phrase_place(const struct race *race, uint64_t offset)
{
    return race->is_dynamic ? ftr_phrase("%#" PRIx64, offset) : ftr_phrase("%" PRIu64, offset);
}

static void tell_access(struct ftr_finding *finding, const struct race *race,
                        const struct ftr_window_access *access)
{
    static const char *const verbs[] = {"reads", "writes", "reads", "updates"};
    const struct ftr_task *task = access->start.task;
    ftr_finding_line(finding, "%s %s ", ftr_phrase_task(task), verbs[access->effect]);
    if (access->event) {
        ftr_finding_add(finding, "it with a %s of its own%s",
                        access->effect == FTR_WRITES ? "store" : "load",
                        ftr_finding_backtrace(finding, task, access->event));
        return;
    }
    ftr_finding_site(finding, task, access->call.site);
    ftr_finding_add(
        finding, "%sbytes %s to %s in %s", ftr_region_is_dense(&access->region) ? "" : "some of ",
        phrase_place(race, access->node.bounds.low),
        phrase_place(race, access->node.bounds.high - 1), ftr_phrase_call(task, &access->call));
}

static void tell_conflict(struct ftr_finding *finding, const struct race *race)
{
    if (race->conflict == FTR_OTHER_TYPES)
        ftr_finding_line(finding,
                         "accumulates are atomic only on one type, but these use %s and %s",
                         ftr_phrase_text(race->first.region.type->runs[0].basic),
                         ftr_phrase_text(race->second.region.type->runs[0].basic));
    else if (race->conflict == FTR_MISALIGNED)
        ftr_finding_line(finding,
                         "accumulates are atomic only on whole elements, but these overlap "
                         "in part of one");
    else if (race->conflict == FTR_OTHER_REDUCTIONS)
        ftr_finding_line(finding, "accumulates are atomic only with one operation, or MPI_NO_OP, "
                                  "but these use two");
}

static const char *why_unordered(const struct race *race)
{
    if (race->relation == FTR_SAME_ORIGIN)
        return "nothing between them completes the first at the target, as MPI_Win_flush would";
    if (race->relation == FTR_UNORDERED)
        return "no exclusive lock keeps them apart, and no message or collective between them "
               "follows the flush or unlock of either";
    return race->first.mode == FTR_BY_FENCE || race->second.mode == FTR_BY_FENCE
               ? "no fence lies between them"
               : "both lie between one MPI_Win_post of the target and its MPI_Win_wait";
}

/* True for a poll, and for a read whose request may have been completed earlier than it seems. */
static bool is_excused(const struct ftr_rma_races *races, const struct ftr_window_access *access)
{
    if (access->mode == FTR_BY_LOCK && access->fetches &&
        ftr_may_be_mixed_up(access->start.task, &access->call))
        return true;
    return ftr_may_be_flag(access) && !ftr_effect_writes(access->effect) &&
           ftr_intmap_get(&races->polling_lines, line_key(access));
}

static void report(struct ftr_rma_races *races, const struct race *race)
{
    const struct ftr_task *first = race->first.start.task, *second = race->second.start.task;
    if (is_excused(races, &race->first) || is_excused(races, &race->second))
        return;
    /* Ranks can also agree through a file or a socket, and libraries mix operations safely. */
    bool is_proved = race->relation != FTR_UNORDERED && race->conflict != FTR_OTHER_REDUCTIONS;
    struct ftr_finding *finding =
        ftr_report(races->diagnosis, "rma-race", is_proved ? FTR_ERROR : FTR_WARNING, FTR_FAULT,
                   race->suspect.key);
    ftr_finding_blame(finding, first);
    ftr_finding_blame(finding, second);
    ftr_finding_time(finding, second, race->second.call.entry);
    ftr_finding_site(finding, first, race->first.call.site);
    ftr_finding_site(finding, second, race->second.call.site);
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "%s%s%s for byte %s of %s on %s", ftr_phrase_task(first),
                     first == second ? " races with itself" : " races with ",
                     first == second ? "" : ftr_phrase_task(second),
                     phrase_place(race, race->offset), race->window, ftr_phrase_task(race->target));
    tell_access(finding, race, &race->first);
    tell_access(finding, race, &race->second);
    ftr_finding_line(finding, "%s", why_unordered(race));
    tell_conflict(finding, race);
}

void ftr_rma_races_report(struct ftr_rma_races *races)
{
    ftr_suspects_judge(races->diagnosis, &races->suspects);
    for (size_t index = 0; index < races->suspects.count; index++)
        report(races, (const struct race *)races->suspects.list[index]);
}

void ftr_rma_races_free(struct ftr_rma_races *races)
{
    ftr_suspects_free(&races->suspects);
    ftr_intmap_clear(&races->polling_sites, NULL);
    ftr_intmap_clear(&races->polling_lines, NULL);
}

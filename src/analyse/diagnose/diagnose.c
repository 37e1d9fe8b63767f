/* Runs the checks over one replay, and puts their findings in order. */
#include "analyse/diagnose/diagnose.h"

#include "analyse/checks/table.h"
#include "analyse/order/order.h"
#include <stdlib.h>

enum {
    MAX_LISTED = 1 << 20, /* of missing ranks */
};

/* One pass of the checks over a run. */
struct pass {
    struct ftr_diagnosis diagnosis;
    void **states; /* one for each check */
};

static void conclude(void *self)
{
    struct pass *pass = self;
    ftr_outcomes_conclude(pass->diagnosis.outcomes, pass->diagnosis.replay);
    for (size_t index = 0; index < ftr_check_count; index++)
        if (ftr_checks[index]->conclude)
            ftr_checks[index]->conclude(pass->states[index]);
}

static int root_cause_first(const void *left, const void *right)
{
    const struct ftr_finding *one = *(struct ftr_finding *const *)left;
    const struct ftr_finding *two = *(struct ftr_finding *const *)right;
    if (one->severity != two->severity)
        return one->severity < two->severity ? -1 : 1;
    if (one->precedence != two->precedence)
        return one->precedence < two->precedence ? -1 : 1;
    if (one->wall_ns != two->wall_ns) /* 0, for no time, comes last */
        return (uint64_t)one->wall_ns - 1 < (uint64_t)two->wall_ns - 1 ? -1 : 1;
    return (one->serial > two->serial) - (one->serial < two->serial);
}

static void *begin_check(struct ftr_diagnosis *diagnosis, const struct ftr_check *check)
{
    size_t least = sizeof(struct ftr_diagnosis *);
    struct ftr_diagnosis **state =
        ftr_diagnosis_own(diagnosis, ftr_alloc(1, check->size > least ? check->size : least));
    *state = diagnosis;
    struct ftr_observer watch = check->watch;
    watch.self = state;
    ftr_replay_observe(diagnosis->replay, &watch);
    if (check->begin)
        check->begin(state);
    return state;
}

struct ftr_findings ftr_diagnose(struct ftr_reader *const *readers, size_t count,
                                 const struct ftr_observer *also)
{
    return ftr_diagnose_then(readers, count, also, &(struct ftr_observer){0});
}

struct ftr_findings ftr_diagnose_replay(struct ftr_replay *replay, const struct ftr_observer *last)
{
    struct pass pass = {.states = ftr_alloc(ftr_check_count, sizeof(void *))};
    struct ftr_diagnosis *diagnosis = &pass.diagnosis;
    size_t count = ftr_replay_task_count(replay);
    diagnosis->replay = replay;
    diagnosis->outcomes = ftr_alloc(count, sizeof(struct ftr_outcome));
    ftr_replay_join_worlds(diagnosis->replay);
    struct ftr_observer outcomes = ftr_outcomes_observer(diagnosis->outcomes);
    ftr_replay_observe(diagnosis->replay, &outcomes);
    diagnosis->order = ftr_order_new(diagnosis->replay);
    for (size_t index = 0; index < ftr_check_count; index++)
        pass.states[index] = begin_check(diagnosis, ftr_checks[index]);
    ftr_replay_observe(diagnosis->replay, &(struct ftr_observer){.self = &pass, .ended = conclude});
    ftr_replay_observe(diagnosis->replay, last);
    ftr_replay_run(diagnosis->replay);

    for (size_t index = 0; index < ftr_check_count; index++)
        if (ftr_checks[index]->release)
            ftr_checks[index]->release(pass.states[index]);
    ftr_intmap_clear(&diagnosis->owned, free);
    free(pass.states);
    bool is_resumed = false;
    FTR_EACH_TASK (task, diagnosis) {
        bool runs = ftr_ending_of(diagnosis, task) == FTR_RUNNING;
        diagnosis->findings.is_interim |= runs;
        diagnosis->findings.has_failed |= !runs && !ftr_ended_well(diagnosis, task);
        is_resumed |= task->resumed;
    }
    ftr_outcomes_free(diagnosis->outcomes, count);
    ftr_order_free(diagnosis->order);
    ftr_intmap_clear(&diagnosis->by_key, NULL);

    struct ftr_findings findings = diagnosis->findings;
    for (size_t index = 0; index < findings.count; index++) {
        struct ftr_finding *finding = findings.list[index];
        /* Once on each rank is the whole count for an ending, but a fault may have come before. */
        finding->tell_count &= !is_resumed || finding->precedence == FTR_FAILURE;
        ftr_finding_complete(finding);
    }
    if (findings.count)
        qsort(findings.list, findings.count, sizeof(struct ftr_finding *), root_cause_first);
    return findings;
}

struct ftr_findings ftr_diagnose_then(struct ftr_reader *const *readers, size_t count,
                                      const struct ftr_observer *also,
                                      const struct ftr_observer *last)
{
    struct ftr_replay *replay = ftr_replay_new(readers, count);
    if (also)
        ftr_replay_observe(replay, also);
    struct ftr_findings findings = ftr_diagnose_replay(replay, last);
    ftr_replay_free(replay);
    return findings;
}

void ftr_findings_add_gaps(struct ftr_findings *findings, const struct ftr_run *run,
                           const char *lines)
{
    if (!*lines)
        return;
    struct ftr_finding *finding = ftr_findings_add(findings, "setup", FTR_NOTE, FTR_CAUSE);
    ftr_finding_line(finding, "%.*s", (int)strlen(lines) - 1, lines);
    ftr_finding_line(finding, "what those processes sent, received or waited for cannot be known");
    for (size_t index = 0; index < run->world_count && !finding->rank_count; index++) {
        const struct ftr_ranks *missing = &run->worlds[index].missing;
        for (size_t range = 0; range < missing->count; range++)
            for (int64_t rank = missing->ranges[range].first;
                 rank <= missing->ranges[range].last && finding->rank_count < MAX_LISTED; rank++)
                ftr_finding_blame(finding, &(struct ftr_task){.rank = (int)rank,
                                                              .world = run->worlds[index].number});
    }
    ftr_finding_complete(finding);
}

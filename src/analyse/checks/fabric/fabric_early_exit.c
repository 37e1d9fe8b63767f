/* early-exit: a program that uses libfabric without MPI gave up after a call had failed. */
#include "analyse/checks/fabric/calls.h"
#include "analyse/replay/catalog.h"
#include <stdlib.h>

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_intmap failures; /* by task: the first failed call since the last that succeeded */
};

/* Other checks report on fi_getinfo, fi_close, retries and the errors in queues. A program that
 * gives up still closes its objects, so those calls do not count as a recovery. */
static void see_fabric(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct ftr_intmap *failures = &((struct state *)self)->failures;
    const char *roles = call->function->roles;
    if (call->in || call->function->traits & FTR_QUERY || call->unfinished || call->fruitless)
        return;
    bool failed = ftr_call_failed(call), had_failed = ftr_intmap_get(failures, task->index);
    if (failed == had_failed || strstr(roles, "fi-poll") || strstr(roles, "fi-close") ||
        strstr(roles, "fi-discover"))
        return;
    if (failed)
        ftr_intmap_put(failures, task->index, ftr_item_copy(call));
    else if (ftr_call_value(call, "ret").tag != FTR_VALUE_NULL)
        free(ftr_intmap_take(failures, task->index));
}

static void report(struct ftr_diagnosis *diagnosis, struct ftr_task *task,
                   const struct ftr_item *call)
{
    const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
    bool exited = outcome->ending == FTR_EXITED && outcome->exit_status;
    if (!(exited || outcome->ending == FTR_CRASHED) ||
        ftr_since(outcome->t, call->t) > FTR_RECENT_NS)
        return;
    struct ftr_finding *finding =
        ftr_report_task(diagnosis, "early-exit", exited ? FTR_ERROR : FTR_NOTE, FTR_FAILURE,
                        ftr_site_key(task, call->site), task);
    ftr_finding_time(finding, task, call->t);
    ftr_finding_site(finding, task, call->site);
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "%s %s after %s had failed with %s", ftr_phrase_task(task),
                     exited ? ftr_phrase("exited with status %d", outcome->exit_status) : "crashed",
                     ftr_finding_call(finding, task, call->site),
                     ftr_phrase_plain(task, ftr_call_value(call, "ret")));
}

static void conclude(void *self)
{
    const struct state *state = self;
    FTR_EACH_TASK (task, state->diagnosis) {
        const struct ftr_item *call = ftr_intmap_get(&state->failures, task->index);
        if (call && !ftr_outcome_of(state->diagnosis, task)->uses_mpi)
            report(state->diagnosis, task, call);
    }
}

static void release(void *self)
{
    ftr_intmap_clear(&((struct state *)self)->failures, free);
}

const struct ftr_check ftr_check_fabric_early_exit = {
    .size = sizeof(struct state),
    .watch = {.layer = "fabric", .layer_call = see_fabric},
    .conclude = conclude,
    .release = release,
};

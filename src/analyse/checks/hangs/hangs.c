/* The check for hangs. docs/diagnose.md says how it decides. */
#include "analyse/checks/hangs/describe.h"
#include "analyse/checks/hangs/wildcards.h"

static void begin(void *self)
{
    struct ftr_waits *waits = self;
    waits->count = ftr_replay_task_count(ftr_diagnosis_replay(waits->diagnosis));
    waits->waiters = ftr_alloc(waits->count, sizeof(*waits->waiters));
    for (size_t index = 0; index < waits->count; index++)
        ftr_deliveries_init(&waits->waiters[index].deliveries, waits->count);
}

static void see_call(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct ftr_waiter *waiter = &((struct ftr_waits *)self)->waiters[task->index];
    ftr_stall_see_call(&waiter->stall, task, call);
    ftr_epochs_see_call(&waiter->epochs, task, call);
    ftr_deliveries_see_call(&waiter->deliveries, task, call);
}

static void see_match(void *self, struct ftr_op *send, struct ftr_op *receive)
{
    struct ftr_waiter *waiter = &((struct ftr_waits *)self)->waiters[receive->task->index];
    ftr_deliveries_see_match(&waiter->deliveries, send, receive);
}

/* A receive has taken its message, though the program has not yet asked. */
static void see_pending(void *self, struct ftr_op *op)
{
    if (op->kind == FTR_OP_RECEIVE && op->counterpart && !op->done)
        see_match(self, op->counterpart, op);
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    struct ftr_waiter *waiter = &((struct ftr_waits *)self)->waiters[task->index];
    ftr_stall_see_event(&waiter->stall, event);
    ftr_epochs_see_event(&waiter->epochs, event);
}

/* Whoever waits in a job that has lost a rank does so for that reason. */
static bool has_lost_rank(const struct ftr_waits *waits)
{
    for (size_t index = 0; index < waits->count; index++)
        if (waits->waiters[index].stall.stance == FTR_FELL)
            return true;
    return false;
}

static void conclude(void *self)
{
    struct ftr_waits *waits = self;
    ftr_replay_each_pending(ftr_diagnosis_replay(waits->diagnosis), see_pending, waits);
    ftr_waits_build(waits);
    ftr_wildcards_explain_faults(waits);
    if (ftr_report_deadlocks(waits, FTR_NO_DOUBT, false) || has_lost_rank(waits) ||
        ftr_report_deadlocks(waits, FTR_WORKS_BETWEEN_POLLS, true) ||
        ftr_report_stragglers(waits) || ftr_report_deadlocks(waits, FTR_HAS_BUSY_THREAD, false) ||
        ftr_report_cut_hosts(waits) || ftr_report_unknown_waits(waits))
        return;
    if (!ftr_reported(waits->diagnosis, NULL, FTR_ERROR))
        ftr_report_slow_calls(waits);
}

static void release(void *self)
{
    struct ftr_waits *waits = self;
    for (size_t index = 0; index < waits->count; index++)
        ftr_deliveries_free(&waits->waiters[index].deliveries);
    ftr_waits_free(waits);
}

const struct ftr_check ftr_check_hangs = {
    .size = sizeof(struct ftr_waits),
    .watch = {.entered = see_call, .event = see_event, .matched = see_match},
    .begin = begin,
    .conclude = conclude,
    .release = release,
};

/* collective-mismatch: two ranks that call blocking collectives on two communicators in opposite
 * orders. That passes only while MPI lets a rank leave a collective before the others have come. */
#include "analyse/checks/mpi/common/report.h"

struct state {
    struct ftr_diagnosis *diagnosis;
    const struct ftr_op **inside; /* by task: its blocking collective, until that completes */
    struct ftr_intmap findings;
};

static void begin(void *self)
{
    struct state *state = self;
    state->inside = ftr_per_task(state->diagnosis, sizeof(struct ftr_op *));
}

static bool is_watched(const struct ftr_op *op)
{
    return op->kind == FTR_OP_COLLECTIVE && op->blocking && (op->roles & FTR_PATTERN_ROLES) &&
           op->finish.function;
}

static void see_start(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    if (call && is_watched(op))
        ((struct state *)self)->inside[op->task->index] = op;
}

static bool still_lacks(const struct ftr_collective *collective, const struct ftr_task *task)
{
    for (int member = 0; member < collective->comm->size; member++)
        if (ftr_comm_task(collective->comm, member) == task)
            return ftr_collective_lacks(collective, member);
    return false;
}

static void report(struct state *state, const struct ftr_op *one, const struct ftr_op *two)
{
    struct ftr_finding *finding =
        ftr_report_pair(state->diagnosis, "collective-mismatch", FTR_WARNING, FTR_FAULT, one, two);
    ftr_intmap_put(&state->findings, (uintptr_t)finding, finding);
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "%s and %s call collectives on %s and %s in opposite orders",
                     ftr_phrase_task(one->task), ftr_phrase_task(two->task),
                     ftr_phrase_comm(one->comm), ftr_phrase_comm(two->comm));
    for (const struct ftr_op *op = one; op; op = op == one ? two : NULL)
        ftr_finding_line(finding, "%s begins with %s on %s", ftr_phrase_task(op->task),
                         ftr_phrase_op(op), ftr_phrase_comm(op->comm));
    ftr_finding_line(finding,
                     "this deadlocks where MPI makes them wait, as it may for larger data");
}

/* The replay completes a collective before all members have joined only when no rank can go on
 * otherwise. So an absent member is then inside another call, which may be the crossed one. */
static void see_completion(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    (void)call;
    struct state *state = self;
    if (!is_watched(op))
        return;
    state->inside[op->task->index] = NULL;
    if (op->collective->joined == op->comm->size || !ftr_has_whole_trace(op->task))
        return;
    for (int member = 0; member < op->comm->size; member++) {
        if (!ftr_collective_lacks(op->collective, member))
            continue;
        const struct ftr_op *other = state->inside[ftr_comm_task(op->comm, member)->index];
        if (other && other->comm != op->comm && ftr_has_whole_trace(other->task) &&
            still_lacks(other->collective, op->task)) {
            report(state, op, other);
            return;
        }
    }
}

static void release(void *self)
{
    ftr_withdraw_if_threaded(ftr_diagnosis_in(self), &((struct state *)self)->findings);
}

const struct ftr_check ftr_check_collective_order = {
    .size = sizeof(struct state),
    .watch = {.started = see_start, .completed = see_completion},
    .begin = begin,
    .release = release,
};

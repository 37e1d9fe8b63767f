#include "analyse/checks/hangs/undecided.h"

#include "analyse/findings/phrases.h"
#include "analyse/replay/past.h"
#include "base/settings/options.h"

enum {
    LEAST_CALLS = 8 /* that communicate; among them is any error that led to the task's ending */
};

struct search {
    struct ftr_waits *waits;
    bool has_lost_rank, has_departed_rank;
    bool wants_all;
    struct ftr_intmap collectives; /* those that have been looked at */
};

void ftr_undecided_see_message(void *self, struct ftr_op *send, struct ftr_op *receive)
{
    (void)self;
    const struct ftr_op *op = send ? send : receive;
    if (FTR_UNLIKELY(op->lost) && op->made_at > op->task->old_sites)
        op->task->old_sites = op->made_at;
}

static bool hangs(const struct search *search, const struct ftr_task *task)
{
    return ftr_is_waiting(ftr_waiter_of(search->waits, task)) &&
           (!search->has_lost_rank || ftr_outcome_of(search->waits->diagnosis, task)->hang);
}

/* A message that nobody received may be what a rank waits for, choked on, or ran out of memory by.
 */
static void see_unseen(void *context, const struct ftr_task *sender,
                       const struct ftr_task *receiver)
{
    const struct search *search = context;
    enum ftr_ending ending = ftr_ending_of(search->waits->diagnosis, receiver);
    if (hangs(search, sender) || hangs(search, receiver) || ending == FTR_FAILED ||
        ending == FTR_VANISHED) {
        ftr_want_past(sender);
        ftr_want_past(receiver);
    }
}

static void see_collective(struct search *search, const struct ftr_op *op)
{
    const struct ftr_collective *collective = op->collective;
    if (ftr_intmap_put(&search->collectives, (uintptr_t)collective, search))
        return;
    for (int member = 0; member < op->comm->size; member++)
        if (!collective->ops[member] && ftr_comm_task(op->comm, member) &&
            !ftr_collective_lacks(collective, member))
            ftr_want_past_of_comm(op->comm);
}

static void see_pending(void *context, struct ftr_op *op)
{
    struct search *search = context;
    bool failed = ftr_ending_of(search->waits->diagnosis, op->task) == FTR_FAILED;
    if (op->done || op->kind == FTR_OP_OTHER || !(failed || hangs(search, op->task)))
        return;
    if (op->kind == FTR_OP_COLLECTIVE)
        see_collective(search, op);
    else if (failed && ((op->lost && ftr_comm_task(op->comm, op->peer_member)) || op->unsure))
        ftr_want_past_of_message(op);
}

static void see_condition(struct search *search, const struct ftr_waiter *waiter,
                          const struct ftr_condition *condition)
{
    const struct ftr_op *op = condition->op;
    bool is_unknown = condition->node == search->waits->unknown;
    if (!op) {
        /* No checkpoint restates epochs and locks, or the calls among a group. */
        uint64_t roles = ftr_shape_of(waiter->task, condition->call->function)->roles;
        search->wants_all |=
            is_unknown || (roles & (FTR_ROLE(rma) | FTR_ROLE(rma_sync) | FTR_ROLE(among_group)));
    } else if (ftr_lacks_message(condition)) {
        /* Which rank left without sending is told by counting all that each one sent. */
        if (op->peer_member == FTR_ANY ? is_unknown || search->has_departed_rank
                                       : is_unknown && ftr_comm_task(op->comm, op->peer_member))
            ftr_want_past_of_message(op);
    }
}

/* True if it failed in a call that earlier ones may have made wrong, as by freeing its handle or
 * leaving an epoch open. */
static bool failed_of_its_state(const struct ftr_outcome *outcome, struct ftr_task *task)
{
    const struct ftr_function *inside = outcome->inside.function;
    if (!outcome->failure || outcome->ending == FTR_ABORTED)
        return false;
    if (inside && (outcome->ending == FTR_CRASHED ||
                   (ftr_shape_of(task, inside)->roles & (FTR_ROLE(rma) | FTR_ROLE(rma_sync)))))
        return true;
    return ftr_is_word(ftr_phrase_key(outcome->failure, "class"),
                       "MPI_ERR_RMA_SYNC MPI_ERR_WIN MPI_ERR_COMM MPI_ERR_TYPE MPI_ERR_REQUEST "
                       "MPI_ERR_GROUP MPI_ERR_OP MPI_ERR_INFO MPI_ERR_FILE");
}

void ftr_undecided_want_past(struct ftr_waits *waits, bool has_lost_rank)
{
    struct search search = {.waits = waits, .has_lost_rank = has_lost_rank};
    bool is_resumed = false;
    FTR_EACH_TASK (task, waits->diagnosis) {
        is_resumed |= task->resumed;
        search.has_departed_rank |=
            ftr_is_finalizing(waits, task) || ftr_blocked_in(waits, task, FTR_ROLE(free));
        const struct ftr_outcome *outcome = ftr_outcome_of(waits->diagnosis, task);
        if (ftr_task_resumed_badly(task) || outcome->calls < LEAST_CALLS ||
            failed_of_its_state(outcome, task))
            ftr_want_past(task);
    }
    if (!is_resumed)
        return;
    ftr_replay_each_unseen(waits->diagnosis->replay, see_unseen, &search);
    ftr_replay_each_pending(waits->diagnosis->replay, see_pending, &search);
    FTR_EACH_WAITER (waiter, waits)
        FTR_EACH_CONDITION (condition, waiter)
            if (hangs(&search, waiter->task))
                see_condition(&search, waiter, condition);
    FTR_EACH_TASK (task, waits->diagnosis)
        if (search.wants_all)
            ftr_want_past(task);
    ftr_intmap_clear(&search.collectives, NULL);
}

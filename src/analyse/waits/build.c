#include "analyse/waits/build.h"

#include "analyse/waits/collectives.h"
#include "analyse/waits/messages.h"
#include "analyse/waits/one_sided.h"
#include <stdlib.h>

void ftr_waits_begin(void *self)
{
    struct ftr_waits *waits = self;
    waits->count = ftr_task_count(waits->diagnosis);
    waits->waiters = ftr_alloc(waits->count, sizeof(*waits->waiters));
    FTR_EACH_TASK (task, waits->diagnosis) {
        waits->waiters[task->index].task = task;
        ftr_deliveries_init(&waits->waiters[task->index].deliveries, waits->count);
    }
}

void ftr_waits_see_call(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct ftr_waiter *waiter = ftr_waiter_of(self, task);
    ftr_stall_see_call(&waiter->stall, task, call);
    ftr_epochs_see_call(&waiter->epochs, task, call);
    ftr_deliveries_see_call(&waiter->deliveries, task, call);
}

void ftr_waits_see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    struct ftr_waiter *waiter = ftr_waiter_of(self, task);
    ftr_stall_see_event(&waiter->stall, event);
    ftr_epochs_see_event(&waiter->epochs, event);
}

void ftr_waits_see_match(void *self, struct ftr_op *send, struct ftr_op *receive)
{
    ftr_deliveries_see_match(&ftr_waiter_of(self, receive->task)->deliveries, send, receive);
}

static void add_condition(struct ftr_waits *waits, struct ftr_waiter *waiter, size_t from,
                          struct ftr_condition condition)
{
    FTR_RESERVE(waiter->conditions, waiter->condition_capacity, waiter->condition_count + 1);
    waiter->conditions[waiter->condition_count++] = condition;
    ftr_graph_link(&waits->graph, from, condition.node);
}

static void add_op_condition(struct ftr_waits *waits, struct ftr_waiter *waiter, size_t from,
                             const struct ftr_item *call, const struct ftr_op *op)
{
    struct ftr_condition condition = {.call = call, .op = op};
    condition.node = op->kind == FTR_OP_COLLECTIVE ? ftr_await_collective(waits, waiter, &condition)
                     : op->kind == FTR_OP_OTHER    ? ftr_await_progress(waits, &condition, NULL)
                                                   : ftr_await_message(waits, &condition);
    add_condition(waits, waiter, from, condition);
}

struct requests {
    struct ftr_waits *waits;
    struct ftr_waiter *waiter;
    const struct ftr_item *call;
    size_t node;
};

static void add_request(void *context, uint64_t name, uint64_t posted_by)
{
    struct requests *requests = context;
    struct ftr_waits *waits = requests->waits;
    struct ftr_waiter *waiter = requests->waiter;
    struct ftr_op *ops[2];
    size_t count = ftr_request_ops(waiter->task, name, ops);
    bool is_all = ftr_shape_of(waiter->task, requests->call->function)->roles & FTR_ROLE(all);
    if (!count && !posted_by && ((int64_t)name < 0 || !ftr_task_is_partial(waiter->task)))
        return; /* it is null or inactive */
    if (!count && is_all && !ftr_task_is_partial(waiter->task))
        return; /* its peer is MPI_PROC_NULL */
    size_t node = ftr_graph_add(&waits->graph, false);
    ftr_graph_link(&waits->graph, requests->node, node);
    for (size_t index = 0; index < count; index++)
        add_op_condition(waits, waiter, node, requests->call, ops[index]);
    if (!count)
        add_condition(waits, waiter, node,
                      (struct ftr_condition){.call = requests->call, .node = waits->unknown});
}

static size_t await_without_op(struct ftr_waits *waits, struct ftr_waiter *waiter,
                               struct ftr_condition *condition, uint64_t roles)
{
    if (roles & FTR_ROLE(probe))
        return ftr_await_probe(waits, waiter, condition);
    if ((roles & FTR_ROLE(finalize)) && !(roles & FTR_ROLE(session)))
        return ftr_await_finalize(waits, waiter);
    if (roles & FTR_ROLE(among_group))
        return ftr_await_group(waits, waiter, condition);
    if (roles & (FTR_ROLE(rma) | FTR_ROLE(rma_sync)))
        return ftr_await_window(waits, waiter, condition);
    if ((roles & (FTR_COMMUNICATION_ROLES | FTR_ROLE(bridge))) && !(roles & FTR_ROLE(matched)))
        return waits->unknown;
    return ftr_await_progress(waits, condition, NULL);
}

/* A poll of nothing but null requests adds no edge, since its success does not end the loop. */
static void add_call(struct ftr_waits *waits, struct ftr_waiter *waiter,
                     const struct ftr_item *call)
{
    const struct ftr_shape *shape = ftr_shape_of(waiter->task, call->function);
    size_t node = ftr_graph_add(&waits->graph, shape->roles & (FTR_ROLE(any) | FTR_ROLE(some)));
    size_t before = waiter->condition_count;
    bool on_requests = (shape->roles & (FTR_ROLE(wait) | FTR_ROLE(test))) &&
                       (shape->fields[FTR_USE_request] || shape->fields[FTR_USE_requests]);
    struct requests requests = {waits, waiter, call, node};
    if (on_requests && ftr_awaited_each(waiter->task, call, add_request, &requests)) {
        if (waiter->condition_count == before && (shape->roles & FTR_ROLE(test)))
            return;
    } else {
        for (size_t index = 0; index < waiter->blocking.count; index++)
            if (waiter->blocking.ops[index]->start.id == call->id)
                add_op_condition(waits, waiter, node, call, waiter->blocking.ops[index]);
    }
    if (waiter->condition_count == before) {
        struct ftr_condition condition = {.call = call};
        condition.node = await_without_op(waits, waiter, &condition, shape->roles);
        add_condition(waits, waiter, node, condition);
    }
    ftr_graph_link(&waits->graph, waiter->task->index, node);
}

static void add_calls(struct ftr_waits *waits, struct ftr_waiter *waiter)
{
    const struct ftr_thread_stall *thread;
    for (uint32_t at = 0; (thread = ftr_intmap_next(&waiter->stall.threads, &at));)
        for (size_t index = 0; index < thread->call_count; index++)
            add_call(waits, waiter, thread->calls[index]);
    if (!waiter->condition_count)
        waiter->stall.state = FTR_PROGRESSES;
}

static void list_op(struct ftr_op_list *list, struct ftr_op *op)
{
    FTR_RESERVE(list->ops, list->capacity, list->count + 1);
    list->ops[list->count++] = op;
}

static void sort_op(void *context, struct ftr_op *op)
{
    struct ftr_waiter *waiters = ((struct ftr_waits *)context)->waiters;
    /* This receive has taken its message, though the program has not yet completed it. */
    if (op->kind == FTR_OP_RECEIVE && op->counterpart && !op->done)
        ftr_waits_see_match(context, op->counterpart, op);
    if (op->blocking && !op->done)
        list_op(&waiters[op->task->index].blocking, op);
    if (op->counterpart || op->lost || op->cancelled)
        return;
    if (op->kind == FTR_OP_RECEIVE && !op->done) {
        list_op(&waiters[op->task->index].posted, op);
    } else if (op->kind == FTR_OP_SEND) {
        const struct ftr_task *receiver = ftr_comm_task(op->comm, op->peer_member);
        list_op(&waiters[op->task->index].outgoing, op);
        if (receiver)
            list_op(&waiters[receiver->index].incoming, op);
    }
}

static void judge_stalls(struct ftr_waits *waits)
{
    int64_t latest = INT64_MIN;
    FTR_EACH_TASK (task, waits->diagnosis) {
        int64_t time = ftr_task_time(task, ftr_outcome_of(waits->diagnosis, task)->t);
        latest = task->rank >= 0 && time > latest ? time : latest;
    }
    FTR_EACH_WAITER (waiter, waits) {
        ftr_stall_judge(&waiter->stall, waits->diagnosis, waiter->task, latest);
        ftr_graph_add(&waits->graph, true);
    }
    waits->unknown = ftr_graph_add(&waits->graph, false);
}

void ftr_waits_build(struct ftr_waits *waits)
{
    judge_stalls(waits);
    ftr_replay_each_pending(waits->diagnosis->replay, sort_op, waits);
    /* A task that has finalized is treated as if it still waited in MPI_Finalize. It then forms a
     * cycle with any task that waits for it. */
    FTR_EACH_WAITER (waiter, waits)
        if (ftr_is_waiting(waiter))
            add_calls(waits, waiter);
        else if (waiter->stall.state == FTR_FINALIZED)
            ftr_graph_link(&waits->graph, waiter->task->index, ftr_await_finalize(waits, waiter));
}

void ftr_waits_free(void *self)
{
    struct ftr_waits *waits = self;
    ftr_intmap_clear(&waits->unjoined, free);
    FTR_EACH_WAITER (waiter, waits) {
        FTR_EACH_CONDITION (condition, waiter)
            if (condition->probe)
                free((void *)condition->op);
        free(waiter->conditions);
        free(waiter->incoming.ops);
        free(waiter->outgoing.ops);
        free(waiter->posted.ops);
        free(waiter->blocking.ops);
        ftr_deliveries_free(&waiter->deliveries);
        ftr_stall_free(&waiter->stall);
        ftr_epochs_free(&waiter->epochs);
    }
    free(waits->waiters);
    ftr_intmap_clear(&waits->shared_nodes, free);
    ftr_graph_free(&waits->graph);
}

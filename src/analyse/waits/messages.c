#include "analyse/waits/messages.h"

#include <limits.h>

static size_t await_any_source(struct ftr_waits *waits, const struct ftr_op *op)
{
    struct ftr_comm_view view = ftr_view_from(op->comm, op->member);
    size_t shared;
    if (ftr_shared_node(waits, FTR_ANY_SENDER, op->comm->number, (uint64_t)view.first_peer,
                        &shared)) {
        for (int member = view.first_peer; member < view.first_peer + view.peer_count; member++) {
            const struct ftr_task *task = ftr_comm_task(op->comm, member);
            bool seen = task && !ftr_task_is_partial(task);
            ftr_graph_link(&waits->graph, shared, seen ? task->index : waits->unknown);
        }
    }
    /* A node of its own, so that a near miss can single out one sender. */
    size_t own = ftr_graph_add(&waits->graph, true);
    ftr_graph_link(&waits->graph, own, shared);
    return own;
}

size_t ftr_await_message(struct ftr_waits *waits, struct ftr_condition *condition)
{
    const struct ftr_op *op = condition->op;
    bool sends = op->kind == FTR_OP_SEND;
    if (op->counterpart && op->comm->allows_overtaking)
        return waits->unknown; /* its counterpart may have gone to another operation */
    if (op->counterpart || (sends && op->mode == FTR_SEND_BUFFERED))
        return ftr_await_progress(waits, condition, op->counterpart ? op->counterpart->task : NULL);
    if (op->lost || !ftr_messages_are_known(op->comm, sends ? op->member : op->peer_member,
                                            sends ? op->peer_member : op->member))
        return waits->unknown;
    if (op->peer_member == FTR_ANY)
        return await_any_source(waits, op);
    return ftr_node_of(waits, ftr_comm_task(op->comm, op->peer_member));
}

size_t ftr_await_probe(struct ftr_waits *waits, struct ftr_waiter *waiter,
                       struct ftr_condition *condition)
{
    const struct ftr_shape *shape = ftr_shape_of(waiter->task, condition->call->function);
    const struct ftr_comm_view *view = ftr_view_of(waiter->task, shape, condition->call);
    uint64_t source = FTR_WORD(shape, condition->call, source);
    uint64_t tag = FTR_WORD(shape, condition->call, recv_tag);
    if (!view || (source != shape->any_source && source >= (uint64_t)view->peer_count))
        return waits->unknown;
    struct ftr_op probe = {
        .task = waiter->task,
        .comm = view->comm,
        .kind = FTR_OP_RECEIVE,
        .member = view->member,
        .peer_member = source == shape->any_source ? FTR_ANY : view->first_peer + (int)source,
        .tag = tag > INT_MAX ? FTR_ANY : (int)tag,
        .blocking = true,
        .data = {.count = -1, .bytes = -1},
        .start = ftr_call_info_of(condition->call),
        .made_at = condition->call->site,
    };
    condition->op = ftr_copy(&probe, sizeof(probe));
    condition->probe = true;
    for (size_t index = 0; index < waiter->incoming.count; index++) {
        const struct ftr_op *send = waiter->incoming.ops[index];
        if (send->comm == probe.comm && (probe.tag == FTR_ANY || probe.tag == send->tag) &&
            (probe.peer_member == FTR_ANY || probe.peer_member == send->member))
            return ftr_await_progress(waits, condition, send->task);
    }
    return ftr_await_message(waits, condition);
}

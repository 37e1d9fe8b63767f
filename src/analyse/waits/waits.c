/* Turns each waiting call into edges: here messages, probes and requests. */
#include "analyse/waits/building.h"

#include "base/hash.h"
#include <limits.h>
#include <stdlib.h>

bool ftr_hub(struct ftr_waits *waits, enum ftr_hub_kind kind, uint64_t first, uint64_t second,
             size_t *node)
{
    const uint64_t parts[] = {kind, first, second};
    size_t *known =
        ftr_intmap_obtain(&waits->hubs, ftr_hash(0, parts, sizeof(parts)), sizeof(*node));
    bool is_new = !*known;
    if (is_new)
        *known =
            ftr_graph_add(&waits->graph, kind != FTR_HUB_ALL_MISSING && kind != FTR_HUB_FINALIZE &&
                                             kind != FTR_HUB_GROUP);
    *node = *known;
    return is_new;
}

size_t ftr_node_of(const struct ftr_waits *waits, const struct ftr_task *task)
{
    return task ? task->index : waits->unknown;
}

struct ftr_task *ftr_task_beside(const struct ftr_waits *waits, const struct ftr_waiter *waiter,
                                 int rank)
{
    return ftr_replay_rank(ftr_diagnosis_replay(waits->diagnosis), waiter->task->world, rank);
}

bool ftr_gives_no_progress(const struct ftr_waits *waits, const struct ftr_task *task)
{
    enum ftr_stance stance = task ? waits->waiters[task->index].stall.stance : FTR_UNSEEN;
    return stance == FTR_COMPUTES || stance == FTR_FROZEN;
}

size_t ftr_await_progress(struct ftr_waits *waits, struct ftr_want *want,
                          const struct ftr_task *peer)
{
    want->met = true;
    return ftr_gives_no_progress(waits, peer) ? peer->index : ftr_graph_add(&waits->graph, false);
}

const struct ftr_item *ftr_blocked_in(const struct ftr_waits *waits, struct ftr_task *task,
                                      uint64_t roles)
{
    const struct ftr_thread_stall *thread;
    for (uint32_t at = 0;
         task && (thread = ftr_intmap_next(&waits->waiters[task->index].stall.threads, &at));)
        if (thread->blocked && (ftr_shape_of(task, thread->calls[0]->function)->roles & roles))
            return thread->calls[0];
    return NULL;
}

static size_t await_any_source(struct ftr_waits *waits, const struct ftr_op *op)
{
    struct ftr_view view = ftr_view_from(op->comm, op->member);
    size_t hub;
    if (ftr_hub(waits, FTR_HUB_ANY_SOURCE, op->comm->number, (uint64_t)view.first_peer, &hub)) {
        for (int member = view.first_peer; member < view.first_peer + view.peer_count; member++) {
            const struct ftr_task *task = ftr_comm_task(op->comm, member);
            bool seen = task && !ftr_task_is_partial(task);
            ftr_graph_link(&waits->graph, hub, seen ? task->index : waits->unknown);
        }
    }
    /* A node of its own, so that a near miss can single out one sender. */
    size_t own = ftr_graph_add(&waits->graph, true);
    ftr_graph_link(&waits->graph, own, hub);
    return own;
}

static size_t await_message(struct ftr_waits *waits, struct ftr_want *want)
{
    const struct ftr_op *op = want->op;
    bool sends = op->kind == FTR_OP_SEND;
    if (op->counterpart && op->comm->allows_overtaking)
        return waits->unknown; /* its counterpart may have gone to another operation */
    if (op->counterpart || (sends && op->mode == FTR_SEND_BUFFERED))
        return ftr_await_progress(waits, want, op->counterpart ? op->counterpart->task : NULL);
    if (op->lost || !ftr_messages_are_known(op->comm, sends ? op->member : op->peer_member,
                                            sends ? op->peer_member : op->member))
        return waits->unknown;
    if (op->peer_member == FTR_ANY)
        return await_any_source(waits, op);
    return ftr_node_of(waits, ftr_comm_task(op->comm, op->peer_member));
}

static void add_want(struct ftr_waits *waits, struct ftr_waiter *waiter, size_t from,
                     struct ftr_want want)
{
    FTR_RESERVE(waiter->wants, waiter->want_capacity, waiter->want_count + 1);
    waiter->wants[waiter->want_count++] = want;
    ftr_graph_link(&waits->graph, from, want.node);
}

static void want_op(struct ftr_waits *waits, struct ftr_waiter *waiter, size_t from,
                    const struct ftr_item *call, const struct ftr_op *op)
{
    struct ftr_want want = {.call = call, .op = op};
    want.node = op->kind == FTR_OP_COLLECTIVE ? ftr_await_collective(waits, waiter, &want)
                : op->kind == FTR_OP_OTHER    ? ftr_await_progress(waits, &want, NULL)
                                              : await_message(waits, &want);
    add_want(waits, waiter, from, want);
}

static size_t await_probe(struct ftr_waits *waits, struct ftr_waiter *waiter, struct ftr_want *want)
{
    const struct ftr_shape *shape = ftr_shape_of(waiter->task, want->call->function);
    const struct ftr_view *view = ftr_view_of(waiter->task, shape, want->call);
    uint64_t source = FTR_WORD(shape, want->call, source);
    uint64_t tag = FTR_WORD(shape, want->call, recv_tag);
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
        .start = ftr_call_info_of(want->call),
        .made_at = want->call->site,
    };
    want->op = ftr_copy(&probe, sizeof(probe));
    want->probe = true;
    for (size_t index = 0; index < waiter->inbox.count; index++) {
        const struct ftr_op *send = waiter->inbox.ops[index];
        if (send->comm == probe.comm && (probe.tag == FTR_ANY || probe.tag == send->tag) &&
            (probe.peer_member == FTR_ANY || probe.peer_member == send->member))
            return ftr_await_progress(waits, want, send->task);
    }
    return await_message(waits, want);
}

struct requests {
    struct ftr_waits *waits;
    struct ftr_waiter *waiter;
    const struct ftr_item *call;
    size_t node;
    bool all;
};

static void want_request(void *context, uint64_t name, uint64_t posted_by)
{
    struct requests *requests = context;
    struct ftr_waits *waits = requests->waits;
    struct ftr_waiter *waiter = requests->waiter;
    struct ftr_op *ops[2];
    size_t count = ftr_request_ops(waiter->task, name, ops);
    if (!count && !posted_by && ((int64_t)name < 0 || !ftr_task_is_partial(waiter->task)))
        return; /* it is null or inactive */
    if (!count && requests->all && !ftr_task_is_partial(waiter->task))
        return; /* its peer is MPI_PROC_NULL */
    size_t node = ftr_graph_add(&waits->graph, false);
    ftr_graph_link(&waits->graph, requests->node, node);
    for (size_t index = 0; index < count; index++)
        want_op(waits, waiter, node, requests->call, ops[index]);
    if (!count)
        add_want(waits, waiter, node,
                 (struct ftr_want){.call = requests->call, .node = waits->unknown});
}

/* `under_way` holds the operations of the task's blocking calls. */
static void want_own_ops(struct ftr_waits *waits, struct ftr_waiter *waiter, size_t node,
                         const struct ftr_item *call, const struct ftr_op_list *under_way)
{
    for (size_t index = 0; index < under_way->count; index++)
        if (under_way->ops[index]->start.id == call->id)
            want_op(waits, waiter, node, call, under_way->ops[index]);
}

static size_t await_without_op(struct ftr_waits *waits, struct ftr_waiter *waiter,
                               struct ftr_want *want, uint64_t roles)
{
    if (roles & FTR_ROLE(probe))
        return await_probe(waits, waiter, want);
    if ((roles & FTR_ROLE(finalize)) && !(roles & FTR_ROLE(session)))
        return ftr_await_finalize(waits, waiter);
    if (roles & FTR_ROLE(among_group))
        return ftr_await_group(waits, waiter, want);
    if (roles & (FTR_ROLE(rma) | FTR_ROLE(rma_sync)))
        return ftr_await_window(waits, waiter, want);
    if ((roles & (FTR_COMMUNICATION_ROLES | FTR_ROLE(bridge))) && !(roles & FTR_ROLE(matched)))
        return waits->unknown;
    return ftr_await_progress(waits, want, NULL);
}

/* A poll of nothing but null requests adds no edge: it does not end its loop. */
static void want_call(struct ftr_waits *waits, struct ftr_waiter *waiter,
                      const struct ftr_item *call, const struct ftr_op_list *under_way)
{
    const struct ftr_shape *shape = ftr_shape_of(waiter->task, call->function);
    size_t node = ftr_graph_add(&waits->graph, shape->roles & (FTR_ROLE(any) | FTR_ROLE(some)));
    size_t before = waiter->want_count;
    bool on_requests = (shape->roles & (FTR_ROLE(wait) | FTR_ROLE(test))) &&
                       (shape->fields[FTR_USE_request] || shape->fields[FTR_USE_requests]);
    struct requests requests = {
        .waits = waits,
        .waiter = waiter,
        .call = call,
        .node = node,
        .all = (shape->roles & FTR_ROLE(all)) != 0,
    };
    if (on_requests && ftr_awaited_each(waiter->task, call, want_request, &requests)) {
        if (waiter->want_count == before && (shape->roles & FTR_ROLE(test)))
            return;
    } else {
        want_own_ops(waits, waiter, node, call, under_way);
    }
    if (waiter->want_count == before) {
        struct ftr_want want = {.call = call};
        want.node = await_without_op(waits, waiter, &want, shape->roles);
        add_want(waits, waiter, node, want);
    }
    ftr_graph_link(&waits->graph, waiter->task->index, node);
}

static void want_calls(struct ftr_waits *waits, struct ftr_waiter *waiter,
                       const struct ftr_op_list *under_way)
{
    const struct ftr_thread_stall *thread;
    for (uint32_t at = 0; (thread = ftr_intmap_next(&waiter->stall.threads, &at));)
        for (size_t index = 0; index < thread->call_count; index++)
            want_call(waits, waiter, thread->calls[index], under_way);
    if (!waiter->want_count)
        waiter->stall.stance = FTR_MOVES;
}

static void add_op(struct ftr_op_list *list, struct ftr_op *op)
{
    FTR_RESERVE(list->ops, list->capacity, list->count + 1);
    list->ops[list->count++] = op;
}

struct sorting {
    struct ftr_waits *waits;
    struct ftr_op_list *under_way; /* by task */
};

static void sort_op(void *context, struct ftr_op *op)
{
    const struct sorting *sorting = context;
    struct ftr_waiter *waiters = sorting->waits->waiters;
    if (op->blocking && !op->done)
        add_op(&sorting->under_way[op->task->index], op);
    if (op->counterpart || op->lost || op->cancelled)
        return;
    if (op->kind == FTR_OP_RECEIVE && !op->done) {
        add_op(&waiters[op->task->index].posted, op);
    } else if (op->kind == FTR_OP_SEND) {
        const struct ftr_task *receiver = ftr_comm_task(op->comm, op->peer_member);
        add_op(&waiters[op->task->index].outbox, op);
        if (receiver)
            add_op(&waiters[receiver->index].inbox, op);
    }
}

static void judge_stalls(struct ftr_waits *waits)
{
    int64_t latest = INT64_MIN;
    FTR_EACH_TASK(task, waits->diagnosis)
    {
        int64_t time = ftr_task_time(task, ftr_outcome_of(waits->diagnosis, task)->t);
        latest = task->rank >= 0 && time > latest ? time : latest;
    }
    FTR_EACH_TASK(task, waits->diagnosis)
    {
        struct ftr_waiter *waiter = &waits->waiters[task->index];
        waiter->task = task;
        ftr_stall_judge(&waiter->stall, waits->diagnosis, task, latest);
        ftr_graph_add(&waits->graph, true);
    }
    waits->unknown = ftr_graph_add(&waits->graph, false);
}

void ftr_waits_build(struct ftr_waits *waits)
{
    judge_stalls(waits);
    struct sorting sorting = {waits, ftr_alloc(waits->count, sizeof(struct ftr_op_list))};
    ftr_replay_each_pending(ftr_diagnosis_replay(waits->diagnosis), sort_op, &sorting);
    for (size_t index = 0; index < waits->count; index++) {
        struct ftr_waiter *waiter = &waits->waiters[index];
        if (ftr_is_waiting(waiter))
            want_calls(waits, waiter, &sorting.under_way[index]);
        else if (waiter->stall.stance == FTR_GONE) /* closes a circle with whoever waits for it */
            ftr_graph_link(&waits->graph, index, ftr_await_finalize(waits, waiter));
        free(sorting.under_way[index].ops);
    }
    free(sorting.under_way);
}

void ftr_waits_free(struct ftr_waits *waits)
{
    for (struct ftr_waiter *waiter = waits->waiters; waiter < waits->waiters + waits->count;
         waiter++) {
        for (size_t index = 0; index < waiter->want_count; index++)
            if (waiter->wants[index].probe)
                free((void *)waiter->wants[index].op);
        free(waiter->wants);
        free(waiter->inbox.ops);
        free(waiter->outbox.ops);
        free(waiter->posted.ops);
        ftr_stall_free(&waiter->stall);
        ftr_epochs_free(&waiter->epochs);
    }
    free(waits->waiters);
    ftr_intmap_clear(&waits->hubs, free);
    ftr_graph_free(&waits->graph);
}

#include "analyse/waits/waits.h"

#include "base/hash.h"

bool ftr_shared_node(struct ftr_waits *waits, enum ftr_shared_kind kind, uint64_t first,
                     uint64_t second, size_t *node)
{
    const uint64_t parts[] = {kind, first, second};
    size_t *known =
        ftr_intmap_obtain(&waits->shared_nodes, ftr_hash(0, parts, sizeof(parts)), sizeof(*node));
    bool is_new = !*known;
    if (is_new)
        *known = ftr_graph_add(&waits->graph, kind >= FTR_ANY_SENDER);
    *node = *known;
    return is_new;
}

size_t ftr_node_of(const struct ftr_waits *waits, const struct ftr_task *task)
{
    return task ? task->index : waits->unknown;
}

struct ftr_task *ftr_task_in_world(const struct ftr_waits *waits, const struct ftr_waiter *waiter,
                                   int rank)
{
    return ftr_replay_rank(waits->diagnosis->replay, waiter->task->world, rank);
}

bool ftr_gives_no_progress(const struct ftr_waits *waits, const struct ftr_task *task)
{
    enum ftr_task_state state = task ? waits->waiters[task->index].stall.state : FTR_UNSEEN;
    return state == FTR_COMPUTES || state == FTR_SUSPENDED;
}

size_t ftr_await_progress(struct ftr_waits *waits, struct ftr_condition *condition,
                          const struct ftr_task *peer)
{
    condition->met = true;
    return ftr_gives_no_progress(waits, peer) ? peer->index : ftr_graph_add(&waits->graph, false);
}

size_t ftr_members_outside_mpi(struct ftr_waits *waits, const struct ftr_comm *comm)
{
    size_t shared;
    if (ftr_shared_node(waits, FTR_ANY_OUTSIDE_MPI, comm->number, 0, &shared))
        for (int member = 0; member < comm->size; member++)
            if (ftr_gives_no_progress(waits, ftr_comm_task(comm, member)))
                ftr_graph_link(&waits->graph, shared, ftr_comm_task(comm, member)->index);
    return shared;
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

void ftr_waits_reduce(struct ftr_waits *waits, enum ftr_doubt ignored)
{
    FTR_EACH_WAITER (waiter, waits)
        waits->graph.nodes[waiter->task->index].assumed_free =
            ftr_is_waiting(waiter) && waiter->stall.doubt > ignored;
    ftr_graph_reduce(&waits->graph);
}

/* Greater for a condition that better explains a wait. Each term outweighs all that follow it. */
static int weight_of(const struct ftr_waits *waits, const struct ftr_condition *condition)
{
    const struct ftr_node *node = &waits->graph.nodes[condition->node];
    bool in_cycle = node->blocked && node->mark % 2 == 0;
    /* A send may have been buffered, and a receive from any source may only listen for rare
     * messages. */
    bool sends = condition->op && condition->op->kind == FTR_OP_SEND;
    bool listens = ftr_lacks_message(condition) && condition->op->peer_member == FTR_ANY;
    return 16 * node->blocked + 8 * !condition->met + 4 * in_cycle + 2 * !sends + !listens;
}

const struct ftr_condition *ftr_main_condition(const struct ftr_waits *waits,
                                               const struct ftr_waiter *waiter)
{
    const struct ftr_condition *best = waiter->conditions;
    FTR_EACH_CONDITION (condition, waiter)
        if (weight_of(waits, condition) > weight_of(waits, best))
            best = condition;
    return best;
}

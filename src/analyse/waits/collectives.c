/* Waits for many at once: collectives, MPI_Finalize, and calls among a group. All who wait in one
 * share a node, which keeps the graph linear. */
#include "analyse/waits/building.h"

#include <stdlib.h>

static size_t gather_at(struct ftr_waiter *waiter, size_t hub)
{
    if (!waiter->gathering)
        waiter->gathering = hub;
    return hub;
}

static bool has_edges(const struct ftr_waits *waits, size_t node)
{
    return waits->graph.nodes[node].first_out != 0;
}

static size_t missing_from(struct ftr_waits *waits, const struct ftr_collective *collective,
                           enum ftr_hub_kind kind, int first, int count)
{
    size_t hub;
    if (!ftr_hub(waits, kind, (uintptr_t)collective, (uint64_t)first << 32 | (uint32_t)count, &hub))
        return hub;
    for (int member = first; member < first + count; member++) {
        if (ftr_collective_lacks(collective, member))
            ftr_graph_link(&waits->graph, hub, ftr_comm_task(collective->comm, member)->index);
        else if (!collective->ops[member])
            ftr_graph_link(&waits->graph, hub, waits->unknown);
    }
    return hub;
}

size_t ftr_working_members(struct ftr_waits *waits, const struct ftr_comm *comm)
{
    size_t hub;
    if (ftr_hub(waits, FTR_HUB_WORKING, comm->number, 0, &hub))
        for (int member = 0; member < comm->size; member++)
            if (ftr_gives_no_progress(waits, ftr_comm_task(comm, member)))
                ftr_graph_link(&waits->graph, hub, ftr_comm_task(comm, member)->index);
    return hub;
}

static struct ftr_value named(const struct ftr_item *call, const char *field)
{
    return ftr_item_value(call, ftr_field_named(call->function, field));
}

/* The leader that this one has named, or NULL. */
static struct ftr_task *remote_leader(struct ftr_task *task, const struct ftr_item *call)
{
    const struct ftr_view *view = ftr_view_of_handle(task, named(call, "peer_comm"));
    int64_t leader = ftr_value_int(named(call, "remote_leader"), -1);
    if (!view || leader < 0 || leader >= view->peer_count)
        return NULL;
    return ftr_comm_task(view->comm, view->first_peer + (int)leader);
}

/* Two groups meet through their leaders. Spawning and connecting wait for what no trace shows. */
static size_t await_bridge(struct ftr_waits *waits, struct ftr_waiter *waiter,
                           struct ftr_want *want)
{
    const struct ftr_op *op = want->op;
    if (!ftr_field_named(want->call->function, "remote_leader"))
        return waits->unknown;
    if (op->peer_member != op->member)
        return ftr_node_of(waits, ftr_comm_task(op->comm, op->peer_member));
    struct ftr_task *other = remote_leader(waiter->task, want->call);
    if (!other || ftr_task_is_partial(other))
        return waits->unknown;
    const struct ftr_item *call = ftr_blocked_in(waits, other, FTR_ROLE(bridge));
    int64_t tag = ftr_value_int(named(want->call, "tag"), -1);
    want->aim = "to lead the other group";
    want->peer = other->rank;
    if (!call || remote_leader(other, call) != waiter->task ||
        ftr_value_int(named(call, "tag"), -1) != tag)
        return other->index;
    /* They agree, so one of them waits for its own group, or neither waits for anybody. */
    const struct ftr_view *view = ftr_view_of(other, ftr_shape_of(other, call->function), call);
    size_t node = ftr_graph_add(&waits->graph, false);
    for (int member = 0; view && member < view->comm->size; member++) {
        struct ftr_task *task = ftr_comm_task(view->comm, member);
        if (!ftr_blocked_in(waits, task, FTR_ROLE(bridge)))
            ftr_graph_link(&waits->graph, node, ftr_node_of(waits, task));
    }
    want->met = !has_edges(waits, node);
    return node;
}

/* A member surely waits for those whose data it needs. It may wait for any other, as the library's
 * algorithm has it, so then it counts as blocked only if all who are missing are. */
size_t ftr_await_collective(struct ftr_waits *waits, struct ftr_waiter *waiter,
                            struct ftr_want *want)
{
    const struct ftr_op *op = want->op;
    const struct ftr_collective *collective = op->collective;
    struct ftr_view view = ftr_view_from(op->comm, op->member);
    size_t hub;
    if (op->roles & (FTR_ROLE(broadcast) | FTR_ROLE(scatter))) {
        if (ftr_collective_needs(op, op->peer_member) &&
            ftr_collective_lacks(collective, op->peer_member))
            return ftr_comm_task(op->comm, op->peer_member)->index;
    } else if ((op->roles & FTR_ROLE(constructor)) ||
               ftr_collective_needs(op, view.first_peer + view.peer_count - 1)) {
        hub =
            missing_from(waits, collective, FTR_HUB_ALL_MISSING, view.first_peer, view.peer_count);
        if (has_edges(waits, hub))
            return gather_at(waiter, hub);
    }
    hub = missing_from(waits, collective, FTR_HUB_ANY_MISSING, 0, op->comm->size);
    if (has_edges(waits, hub))
        return gather_at(waiter, hub);
    if (op->roles & FTR_ROLE(bridge))
        return await_bridge(waits, waiter, want);
    want->met = true;
    return ftr_working_members(waits, op->comm);
}

struct finalizing {
    struct ftr_waits *waits;
    size_t hub;
    int world;
};

/* MPI_Finalize also waits for the processes of another world that are still connected. */
static void await_connected(void *context, struct ftr_op *op)
{
    const struct finalizing *finalizing = context;
    const int *worlds = op->comm ? op->comm->worlds : NULL;
    if (worlds && !op->done && op->task->world != finalizing->world &&
        (worlds[0] == finalizing->world || worlds[op->comm->size - 1] == finalizing->world) &&
        !ftr_is_finalizing(finalizing->waits, op->task))
        ftr_graph_link(&finalizing->waits->graph, finalizing->hub, op->task->index);
}

size_t ftr_await_finalize(struct ftr_waits *waits, struct ftr_waiter *waiter)
{
    size_t hub;
    int world = waiter->task->world;
    if (ftr_hub(waits, FTR_HUB_FINALIZE, (uint64_t)world, 0, &hub)) {
        int traced = 0;
        FTR_EACH_TASK(task, waits->diagnosis)
        {
            if (task->world != world || task->rank < 0)
                continue;
            const struct ftr_outcome *outcome = ftr_outcome_of(waits->diagnosis, task);
            /* MPI_Finalize runs callbacks, whose calls may be what blocks. */
            bool there =
                outcome->finalize.function && !ftr_blocked_in(waits, task, FTR_COMMUNICATION_ROLES);
            if (!there && waits->waiters[task->index].stall.stance != FTR_GONE)
                ftr_graph_link(&waits->graph, hub, task->index);
            traced++;
        }
        if (traced < ftr_reader_process(waiter->task->reader)->world_size)
            ftr_graph_link(&waits->graph, hub, waits->unknown);
        ftr_replay_each_pending(ftr_diagnosis_replay(waits->diagnosis), await_connected,
                                &(struct finalizing){waits, hub, world});
    }
    return gather_at(waiter, hub);
}

static uint64_t group_in(const struct ftr_waits *waits, struct ftr_task *task,
                         const struct ftr_item *call)
{
    uint64_t name = FTR_WORD(ftr_shape_of(task, call->function), call, group);
    return ftr_epochs_group_key(&waits->waiters[task->index].epochs, name);
}

size_t ftr_await_group(struct ftr_waits *waits, struct ftr_waiter *waiter, struct ftr_want *want)
{
    const struct ftr_shape *shape = ftr_shape_of(waiter->task, want->call->function);
    uint64_t key = group_in(waits, waiter->task, want->call);
    size_t hub;
    if (!key)
        return waits->unknown;
    if (ftr_hub(waits, FTR_HUB_GROUP, key, (uint64_t)waiter->task->world, &hub)) {
        int count;
        int *ranks = ftr_epochs_group(&waiter->epochs, FTR_WORD(shape, want->call, group), &count);
        for (int index = 0; index < count; index++) {
            struct ftr_task *task = ftr_task_beside(waits, waiter, ranks[index]);
            const struct ftr_item *call = ftr_blocked_in(waits, task, FTR_ROLE(among_group));
            uint64_t other = call ? group_in(waits, task, call) : 0;
            if (other != key)
                ftr_graph_link(&waits->graph, hub,
                               ftr_node_of(waits, call && !other ? NULL : task));
        }
        free(ranks);
    }
    if (has_edges(waits, hub))
        return gather_at(waiter, hub);
    return shape->roles & FTR_ROLE(bridge) ? waits->unknown : ftr_await_progress(waits, want, NULL);
}

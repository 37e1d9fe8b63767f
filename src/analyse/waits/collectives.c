#include "analyse/waits/collectives.h"

#include <stdlib.h>

static size_t await_absentees(struct ftr_waiter *waiter, size_t shared)
{
    if (!waiter->absentees)
        waiter->absentees = shared;
    return shared;
}

static size_t missing_from(struct ftr_waits *waits, const struct ftr_collective *collective,
                           enum ftr_shared_kind kind, int first, int count)
{
    size_t shared;
    if (!ftr_shared_node(waits, kind, (uintptr_t)collective,
                         (uint64_t)first << 32 | (uint32_t)count, &shared))
        return shared;
    for (int member = first; member < first + count; member++) {
        if (ftr_collective_lacks(collective, member))
            ftr_graph_link(&waits->graph, shared, ftr_comm_task(collective->comm, member)->index);
        else if (!collective->ops[member])
            ftr_graph_link(&waits->graph, shared, waits->unknown);
    }
    return shared;
}

static struct ftr_value named(const struct ftr_item *call, const char *field)
{
    return ftr_item_value(call, ftr_field_named(call->function, field));
}

/* The task that this call to MPI_Intercomm_create names as the remote leader, or NULL. */
static struct ftr_task *remote_leader(struct ftr_task *task, const struct ftr_item *call)
{
    const struct ftr_comm_view *view = ftr_view_of_handle(task, named(call, "peer_comm"));
    int64_t leader = ftr_value_int(named(call, "remote_leader"), -1);
    if (!view || leader < 0 || leader >= view->peer_count)
        return NULL;
    return ftr_comm_task(view->comm, view->first_peer + (int)leader);
}

/* In MPI_Intercomm_create each member waits for its leader, and the two leaders wait for each
 * other. Calls that spawn or connect wait for something that no trace shows. */
static size_t await_bridge(struct ftr_waits *waits, struct ftr_waiter *waiter,
                           struct ftr_condition *condition)
{
    const struct ftr_op *op = condition->op;
    if (!ftr_field_named(condition->call->function, "remote_leader"))
        return waits->unknown;
    if (op->peer_member != op->member)
        return ftr_node_of(waits, ftr_comm_task(op->comm, op->peer_member));
    struct ftr_task *other = remote_leader(waiter->task, condition->call);
    if (!other || ftr_task_is_partial(other))
        return waits->unknown;
    const struct ftr_item *call = ftr_blocked_in(waits, other, FTR_ROLE(bridge));
    int64_t tag = ftr_value_int(named(condition->call, "tag"), -1);
    condition->peer_duty = "to lead the other group";
    condition->peer = other->rank;
    if (!call || remote_leader(other, call) != waiter->task ||
        ftr_value_int(named(call, "tag"), -1) != tag)
        return other->index;
    /* The leaders name each other, so this one waits only for absent members of the other group. */
    const struct ftr_comm_view *view =
        ftr_view_of(other, ftr_shape_of(other, call->function), call);
    size_t node = ftr_graph_add(&waits->graph, false);
    for (int member = 0; view && member < view->comm->size; member++) {
        struct ftr_task *task = ftr_comm_task(view->comm, member);
        if (!ftr_blocked_in(waits, task, FTR_ROLE(bridge)))
            ftr_graph_link(&waits->graph, node, ftr_node_of(waits, task));
    }
    condition->met = !ftr_graph_has_targets(&waits->graph, node);
    return node;
}

/* A member surely waits for all whose data it needs. Whether it waits for any other depends on the
 * library's algorithm, so then it counts as blocked only if every absent member is blocked. */
size_t ftr_await_collective(struct ftr_waits *waits, struct ftr_waiter *waiter,
                            struct ftr_condition *condition)
{
    const struct ftr_op *op = condition->op;
    const struct ftr_collective *collective = op->collective;
    struct ftr_comm_view view = ftr_view_from(op->comm, op->member);
    size_t shared;
    if (op->roles & (FTR_ROLE(broadcast) | FTR_ROLE(scatter))) {
        if (ftr_collective_needs(op, op->peer_member) &&
            ftr_collective_lacks(collective, op->peer_member))
            return ftr_comm_task(op->comm, op->peer_member)->index;
    } else if ((op->roles & FTR_ROLE(constructor)) ||
               ftr_collective_needs(op, view.first_peer + view.peer_count - 1)) {
        shared = missing_from(waits, collective, FTR_ALL_ABSENT, view.first_peer, view.peer_count);
        if (ftr_graph_has_targets(&waits->graph, shared))
            return await_absentees(waiter, shared);
    }
    shared = missing_from(waits, collective, FTR_ANY_ABSENT, 0, op->comm->size);
    if (ftr_graph_has_targets(&waits->graph, shared))
        return await_absentees(waiter, shared);
    if (op->roles & FTR_ROLE(bridge))
        return await_bridge(waits, waiter, condition);
    condition->met = true;
    return ftr_members_outside_mpi(waits, op->comm);
}

struct finalizing {
    struct ftr_waits *waits;
    size_t shared;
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
        ftr_graph_link(&finalizing->waits->graph, finalizing->shared, op->task->index);
}

size_t ftr_await_finalize(struct ftr_waits *waits, struct ftr_waiter *waiter)
{
    size_t shared;
    int world = waiter->task->world;
    if (ftr_shared_node(waits, FTR_ALL_NOT_FINALIZING, (uint64_t)world, 0, &shared)) {
        int traced = 0;
        FTR_EACH_TASK (task, waits->diagnosis) {
            if (task->world != world || task->rank < 0)
                continue;
            const struct ftr_outcome *outcome = ftr_outcome_of(waits->diagnosis, task);
            /* MPI_Finalize runs callbacks, whose calls may be what blocks. */
            bool there =
                outcome->finalize.function && !ftr_blocked_in(waits, task, FTR_COMMUNICATION_ROLES);
            if (!there && waits->waiters[task->index].stall.state != FTR_FINALIZED)
                ftr_graph_link(&waits->graph, shared, task->index);
            traced++;
        }
        if (traced < ftr_reader_process(waiter->task->reader)->world_size)
            ftr_graph_link(&waits->graph, shared, waits->unknown);
        ftr_replay_each_pending(waits->diagnosis->replay, await_connected,
                                &(struct finalizing){waits, shared, world});
    }
    return await_absentees(waiter, shared);
}

static uint64_t group_in(const struct ftr_waits *waits, struct ftr_task *task,
                         const struct ftr_item *call)
{
    uint64_t name = FTR_WORD(ftr_shape_of(task, call->function), call, group);
    return ftr_epochs_group_key(&waits->waiters[task->index].epochs, name);
}

size_t ftr_await_group(struct ftr_waits *waits, struct ftr_waiter *waiter,
                       struct ftr_condition *condition)
{
    const struct ftr_shape *shape = ftr_shape_of(waiter->task, condition->call->function);
    uint64_t key = group_in(waits, waiter->task, condition->call);
    size_t shared;
    if (!key)
        return waits->unknown;
    if (ftr_shared_node(waits, FTR_ALL_ABSENT_OF_GROUP, key, (uint64_t)waiter->task->world,
                        &shared)) {
        int count;
        int *ranks =
            ftr_epochs_group(&waiter->epochs, FTR_WORD(shape, condition->call, group), &count);
        for (int index = 0; index < count; index++) {
            struct ftr_task *task = ftr_task_in_world(waits, waiter, ranks[index]);
            const struct ftr_item *call = ftr_blocked_in(waits, task, FTR_ROLE(among_group));
            uint64_t other = call ? group_in(waits, task, call) : 0;
            if (other != key)
                ftr_graph_link(&waits->graph, shared,
                               ftr_node_of(waits, call && !other ? NULL : task));
        }
        free(ranks);
    }
    if (ftr_graph_has_targets(&waits->graph, shared))
        return await_absentees(waiter, shared);
    return shape->roles & FTR_ROLE(bridge) ? waits->unknown
                                           : ftr_await_progress(waits, condition, NULL);
}

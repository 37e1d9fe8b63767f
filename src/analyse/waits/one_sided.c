#include "analyse/waits/one_sided.h"

enum {
    EVERY_TARGET = -3, /* the holders of a lock on all */
    SOME_TARGET = -4,  /* the holders of any exclusive lock */
};

/* True if all its epochs on the window are known. Checkpoints do not restate them after a gap. */
static bool is_whole(const struct ftr_waits *waits, const struct ftr_task *task,
                     const struct ftr_comm *window)
{
    return task && !task->has_gap && !task->filtered &&
           !ftr_epochs_on(&waits->waiters[task->index].epochs, window)->unsure;
}

static size_t await_epochs(struct ftr_waits *waits, struct ftr_waiter *waiter,
                           struct ftr_condition *condition, const struct ftr_comm *window,
                           bool is_target, int only)
{
    size_t node = ftr_graph_add(&waits->graph, false);
    const struct ftr_peer_epochs *own;
    condition->met = true;
    for (uint32_t at = 0;
         (own = ftr_intmap_next(&ftr_epochs_on(&waiter->epochs, window)->peers, &at));) {
        if (is_target ? !own->posts
                      : own->starts == own->completes || (only >= 0 && only != own->rank))
            continue;
        const struct ftr_task *peer = ftr_task_in_world(waits, waiter, own->rank);
        if (!is_whole(waits, peer, window)) {
            ftr_graph_link(&waits->graph, node, waits->unknown);
            condition->met = false;
            continue;
        }
        struct ftr_peer_epochs other =
            ftr_epochs_with(&waits->waiters[peer->index].epochs, window, waiter->task->rank);
        if (is_target ? other.completes < own->posts : other.posts < own->starts) {
            condition->peer_duty =
                is_target ? "to complete its access epoch" : "to expose its window";
            condition->peer = own->rank;
            condition->met = false;
        } else if (!ftr_gives_no_progress(waits, peer)) {
            continue;
        }
        ftr_graph_link(&waits->graph, node, peer->index);
    }
    return node;
}

static size_t holders(struct ftr_waits *waits, uint64_t window, int target,
                      enum ftr_window_lock least)
{
    size_t shared;
    ftr_shared_node(waits, least == FTR_EXCLUSIVE ? FTR_ANY_EXCLUSIVE_HOLDER : FTR_ANY_LOCK_HOLDER,
                    window, (uint64_t)target, &shared);
    return shared;
}

/* Adds the task to the holders of its locks on the window. A lock on the target that its blocked
 * call names is left out, since the task may still be waiting for that lock. */
static void list_locks(struct ftr_waits *waits, struct ftr_task *task,
                       const struct ftr_window_epochs *window)
{
    const struct ftr_item *call = ftr_blocked_in(waits, task, FTR_ROLE(rma) | FTR_ROLE(rma_sync));
    const struct ftr_shape *shape = call ? ftr_shape_of(task, call->function) : NULL;
    const struct ftr_comm_view *view = call ? ftr_view_of(task, shape, call) : NULL;
    bool here = view && view->comm->number == window->number;
    if (here && (shape->roles & FTR_ROLE(all_targets)))
        return;
    if (window->locked_all && !here)
        ftr_graph_link(&waits->graph, holders(waits, window->number, EVERY_TARGET, FTR_SHARED),
                       task->index);
    const struct ftr_peer_epochs *own;
    for (uint32_t at = 0; (own = ftr_intmap_next(&window->peers, &at));) {
        if (!own->lock || (here && ftr_target_of(view, shape, call) == own->rank))
            continue;
        for (enum ftr_window_lock least = FTR_SHARED; least <= own->lock; least++)
            ftr_graph_link(&waits->graph, holders(waits, window->number, own->rank, least),
                           task->index);
        if (own->lock == FTR_EXCLUSIVE)
            ftr_graph_link(&waits->graph, holders(waits, window->number, SOME_TARGET, own->lock),
                           task->index);
    }
}

static void list_all_locks(struct ftr_waits *waits)
{
    waits->locks_listed = true;
    FTR_EACH_TASK (task, waits->diagnosis) {
        const struct ftr_intmap *windows = &waits->waiters[task->index].epochs.windows;
        const struct ftr_window_epochs *window;
        for (uint32_t at = 0;
             !task->has_gap && !task->filtered && (window = ftr_intmap_next(windows, &at));)
            list_locks(waits, task, window);
    }
}

static bool link_unless_empty(struct ftr_waits *waits, size_t from, size_t shared)
{
    bool has_members = ftr_graph_has_targets(&waits->graph, shared);
    if (has_members)
        ftr_graph_link(&waits->graph, from, shared);
    return has_members;
}

/* A trace shows who asked for a lock and not who got it, so the call waits for any one of those
 * whose lock conflicts. */
static size_t await_lock(struct ftr_waits *waits, struct ftr_waiter *waiter,
                         struct ftr_condition *condition, const struct ftr_comm *window, int target,
                         enum ftr_window_lock lock)
{
    if (!waits->locks_listed)
        list_all_locks(waits);
    size_t node = ftr_graph_add(&waits->graph, true);
    enum ftr_window_lock conflicting = lock == FTR_EXCLUSIVE ? FTR_SHARED : FTR_EXCLUSIVE;
    bool held = link_unless_empty(
        waits, node,
        holders(waits, window->number, target < 0 ? SOME_TARGET : target, conflicting));
    if (lock == FTR_EXCLUSIVE)
        held |= link_unless_empty(waits, node,
                                  holders(waits, window->number, EVERY_TARGET, conflicting));
    const struct ftr_task *peer = ftr_task_in_world(waits, waiter, target);
    if (target < 0)
        link_unless_empty(waits, node, ftr_members_outside_mpi(waits, window));
    else if (!peer || waits->waiters[peer->index].stall.state == FTR_UNSEEN)
        ftr_graph_link(&waits->graph, node, waits->unknown);
    else if (ftr_gives_no_progress(waits, peer))
        ftr_graph_link(&waits->graph, node, peer->index);
    condition->met = !held;
    condition->for_lock = held;
    condition->peer = target;
    return node;
}

size_t ftr_await_window(struct ftr_waits *waits, struct ftr_waiter *waiter,
                        struct ftr_condition *condition)
{
    const struct ftr_shape *shape = ftr_shape_of(waiter->task, condition->call->function);
    const struct ftr_comm_view *view = ftr_view_of(waiter->task, shape, condition->call);
    if (!view || !is_whole(waits, waiter->task, view->comm))
        return waits->unknown;
    int target = ftr_target_of(view, shape, condition->call);
    if (shape->roles & FTR_ROLE(expose_wait))
        return await_epochs(waits, waiter, condition, view->comm, true, FTR_NO_RANK);

    enum ftr_window_lock lock = ftr_epochs_with(&waiter->epochs, view->comm, target).lock;
    if (shape->roles & FTR_ROLE(lock))
        lock = ftr_window_lock_asked_by(shape, condition->call);
    else if (ftr_epochs_on(&waiter->epochs, view->comm)->locked_all)
        lock = FTR_SHARED;
    if (lock)
        return await_lock(waits, waiter, condition, view->comm, target, lock);
    return await_epochs(waits, waiter, condition, view->comm, false, target);
}

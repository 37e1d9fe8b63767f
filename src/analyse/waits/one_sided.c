/* Waits on a window. MPI may put off the wait for a lock or an exposure from the call that opens an
 * epoch to any later call in it, so all of them are treated alike. */
#include "analyse/waits/building.h"

enum {
    EVERY_TARGET = -3, /* the holders of a lock on all */
    SOME_TARGET = -4,  /* the holders of any exclusive lock */
};

/* Checkpoints do not restate these counts and locks. */
static bool is_whole(const struct ftr_waits *waits, const struct ftr_task *task,
                     const struct ftr_comm *window)
{
    return task && !task->has_gap && !task->filtered &&
           !ftr_epochs_on(&waits->waiters[task->index].epochs, window)->unsure;
}

static size_t await_epochs(struct ftr_waits *waits, struct ftr_waiter *waiter,
                           struct ftr_want *want, const struct ftr_comm *window, bool is_target,
                           int only)
{
    size_t node = ftr_graph_add(&waits->graph, false);
    const struct ftr_dealings *own;
    want->met = true;
    for (uint32_t at = 0;
         (own = ftr_intmap_next(&ftr_epochs_on(&waiter->epochs, window)->peers, &at));) {
        if (is_target ? !own->posts
                      : own->starts == own->completes || (only >= 0 && only != own->rank))
            continue;
        const struct ftr_task *peer = ftr_task_beside(waits, waiter, own->rank);
        if (!is_whole(waits, peer, window)) {
            ftr_graph_link(&waits->graph, node, waits->unknown);
            want->met = false;
            continue;
        }
        struct ftr_dealings other =
            ftr_epochs_with(&waits->waiters[peer->index].epochs, window, waiter->task->rank);
        if (is_target ? other.completes < own->posts : other.posts < own->starts) {
            want->aim = is_target ? "to complete its access epoch" : "to expose its window";
            want->peer = own->rank;
            want->met = false;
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
    size_t hub;
    ftr_hub(waits, least == FTR_EXCLUSIVE ? FTR_HUB_LOCKED_EXCLUSIVELY : FTR_HUB_LOCKED, window,
            (uint64_t)target, &hub);
    return hub;
}

/* One that waits on the same target may not have got its lock either. */
static void list_locks(struct ftr_waits *waits, struct ftr_task *task,
                       const struct ftr_window_epochs *window)
{
    const struct ftr_item *call = ftr_blocked_in(waits, task, FTR_ROLE(rma) | FTR_ROLE(rma_sync));
    const struct ftr_shape *shape = call ? ftr_shape_of(task, call->function) : NULL;
    const struct ftr_view *view = call ? ftr_view_of(task, shape, call) : NULL;
    bool here = view && view->comm->number == window->number;
    if (here && (shape->roles & FTR_ROLE(all_targets)))
        return;
    if (window->locked_all && !here)
        ftr_graph_link(&waits->graph, holders(waits, window->number, EVERY_TARGET, FTR_SHARED),
                       task->index);
    const struct ftr_dealings *own;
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
    FTR_EACH_TASK(task, waits->diagnosis)
    {
        const struct ftr_intmap *windows = &waits->waiters[task->index].epochs.windows;
        const struct ftr_window_epochs *window;
        for (uint32_t at = 0;
             !task->has_gap && !task->filtered && (window = ftr_intmap_next(windows, &at));)
            list_locks(waits, task, window);
    }
}

static bool link_unless_empty(struct ftr_waits *waits, size_t from, size_t hub)
{
    bool has_members = waits->graph.nodes[hub].first_out != 0;
    if (has_members)
        ftr_graph_link(&waits->graph, from, hub);
    return has_members;
}

/* A trace shows who asked for a lock, not who got it: so any of those may be in the way. */
static size_t await_lock(struct ftr_waits *waits, struct ftr_waiter *waiter, struct ftr_want *want,
                         const struct ftr_comm *window, int target, enum ftr_window_lock lock)
{
    if (!waits->locks_listed)
        list_all_locks(waits);
    size_t node = ftr_graph_add(&waits->graph, true);
    enum ftr_window_lock rival = lock == FTR_EXCLUSIVE ? FTR_SHARED : FTR_EXCLUSIVE;
    bool held = link_unless_empty(
        waits, node, holders(waits, window->number, target < 0 ? SOME_TARGET : target, rival));
    if (lock == FTR_EXCLUSIVE)
        held |= link_unless_empty(waits, node, holders(waits, window->number, EVERY_TARGET, rival));
    const struct ftr_task *peer = ftr_task_beside(waits, waiter, target);
    if (target < 0)
        link_unless_empty(waits, node, ftr_working_members(waits, window));
    else if (!peer || waits->waiters[peer->index].stall.stance == FTR_UNSEEN)
        ftr_graph_link(&waits->graph, node, waits->unknown);
    else if (ftr_gives_no_progress(waits, peer))
        ftr_graph_link(&waits->graph, node, peer->index);
    want->met = !held;
    want->for_lock = held;
    want->peer = target;
    return node;
}

size_t ftr_await_window(struct ftr_waits *waits, struct ftr_waiter *waiter, struct ftr_want *want)
{
    const struct ftr_shape *shape = ftr_shape_of(waiter->task, want->call->function);
    const struct ftr_view *view = ftr_view_of(waiter->task, shape, want->call);
    if (!view || !is_whole(waits, waiter->task, view->comm))
        return waits->unknown;
    int target = ftr_target_of(view, shape, want->call);
    if (shape->roles & FTR_ROLE(expose_wait))
        return await_epochs(waits, waiter, want, view->comm, true, FTR_NO_RANK);

    enum ftr_window_lock lock = ftr_epochs_with(&waiter->epochs, view->comm, target).lock;
    if (shape->roles & FTR_ROLE(lock))
        lock = ftr_window_lock_asked_by(shape, want->call);
    else if (ftr_epochs_on(&waiter->epochs, view->comm)->locked_all)
        lock = FTR_SHARED;
    if (lock)
        return await_lock(waits, waiter, want, view->comm, target, lock);
    return await_epochs(waits, waiter, want, view->comm, false, target);
}

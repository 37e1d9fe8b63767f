#include "analyse/replay/schedule.h"

#include "analyse/replay/calls.h"
#include "analyse/replay/gaps.h"
#include "analyse/replay/handles.h"
#include "analyse/replay/past.h"
#include "analyse/replay/requests.h"
#include "analyse/replay/state/tasks.h"

enum {
    SHORTEST_TURN = 16,
    LONGEST_TURN = 256,
    ITEMS_AHEAD = 1 << 18, /* of all tasks together */
};

static struct task *awaited_by(const struct task *task)
{
    const struct collective *collective = COLLECTIVE(task->blocked_on->public.collective);
    return collective ? COMM(collective->public.comm)->members[collective->awaited].task
                      : task->blocker;
}

/* True if the program could not have gone past this wait, whatever the timing. */
static bool is_firm(const struct task *task)
{
    const struct op *op = task->blocked_on;
    uint64_t roles = ftr_shape_of(op->public.task, task->call->function)->roles;
    if (op->public.any_source || op->public.any_tag || task->public.threaded ||
        task->public.has_gap || (roles & (FTR_ROLE(test) | FTR_ROLE(any) | FTR_ROLE(some))))
        return false;
    return !op->public.collective ||
           ftr_collective_needs(&op->public, COLLECTIVE(op->public.collective)->awaited);
}

/* A circle of waits is broken at its weakest: the one that MPI is least likely to have made. */
enum weakness {
    MUST_WAIT,
    SYNCHRONOUS_SEND,
    BUFFERABLE_SEND,
    LOOSE_COLLECTIVE,
};

static int weakness(const struct task *task)
{
    const struct ftr_op *op = &task->blocked_on->public;
    if (op->kind == FTR_OP_COLLECTIVE && !is_firm(task))
        return LOOSE_COLLECTIVE;
    if (op->kind == FTR_OP_SEND)
        return op->mode == FTR_SEND_STANDARD ? BUFFERABLE_SEND : SYNCHRONOUS_SEND;
    return MUST_WAIT;
}

static void notify_of_buffering(struct task *sender, size_t length)
{
    struct ftr_op **circle = ftr_alloc(length, sizeof(struct ftr_op *));
    struct task *task = sender;
    for (size_t index = 0; index < length; index++, task = awaited_by(task)) {
        circle[index] = &task->blocked_on->public;
        if (circle[index]->kind == FTR_OP_SEND)
            ftr_intmap_put(&task->buffered_sites, circle[index]->start.site, task);
    }
    FTR_NOTIFY(sender->replay, needed_buffering, circle, length);
    free(circle);
}

static struct task *weakest_of_circle(struct task *first)
{
    struct task *weakest = first, *task = first;
    size_t length = 0;
    bool firm = true;
    do {
        int lead = weakness(task) - weakness(weakest);
        if (lead > 0 || (lead == 0 && task->clock < weakest->clock))
            weakest = task;
        firm = firm && is_firm(task);
        length++;
        task = awaited_by(task);
    } while (task != first);
    if (firm && weakness(weakest) == BUFFERABLE_SEND)
        notify_of_buffering(weakest, length);
    return weakest;
}

/* Every task is blocked, although the real run went on. Lets one of them go ahead. */
static void unblock_one(struct ftr_replay *replay)
{
    struct task *task = LIST_FIRST(&replay->blocked);
    for (replay->visits++;;) {
        task->visit = replay->visits;
        struct task *next = awaited_by(task);
        if (!next || !next->blocked_on)
            break;
        if (next->visit == replay->visits) {
            task = weakest_of_circle(next);
            break;
        }
        task = next;
    }
    task->blocked_on->skips_wait = true;
    ftr_task_wake(task);
}

static void exhaust(struct task *task)
{
    task->public.exhausted = true;
    ftr_stop_waiting_for(task);
    FTR_NOTIFY(task->replay, exhausted, &task->public);
}

/* A message to a task in a gap is given up, though it may be received after the checkpoint. So no
 * other task runs until then. With threads, no checkpoint ends a gap. */
static bool is_crossing_gap(const struct task *task)
{
    return task->in_gap && !task->public.threaded;
}

static void see_event(struct task *task, const struct ftr_item *event)
{
    if (ftr_item_is_event(event, "handle"))
        ftr_handle_learn(task, event);
    else if (ftr_item_is_event(event, "guess"))
        ftr_intmap_put(&task->guessing_sites, ftr_key_word(event->body, "at"), task);
    else if (ftr_item_is_event(event, "untracked"))
        ftr_requests_give_up(task, ftr_value_get(event->body, "requests"));
    else
        ftr_gap_see_event(task, event);
    FTR_NOTIFY(task->replay, event, &task->public, event);
}

/* All tasks do this before any makes a call, so that no call meets a task that is in its gap. */
static void apply_first_checkpoint(struct task *task)
{
    while (ftr_reader_is_resuming(task->public.reader)) {
        const struct ftr_item *event = ftr_reader_next(task->public.reader);
        task->clock = (int64_t)((uint64_t)task->start_wall_ns + (uint64_t)event->order);
        ftr_past_see_event(&task->public, event);
        see_event(task, event);
    }
}

/* For a long call. Either hook asks for it, so that a diagnosis sees the same order of calls
 * whether or not a summary shares its replay. */
static bool is_held_back(const struct task *task, const struct ftr_shape *shape)
{
    const struct ftr_replay *replay = task->replay;
    return (*replay->listeners.found_receive || *replay->listeners.needed_buffering) &&
           (task->finishing_count || (shape->roles & FTR_COMMUNICATION_ROLES)) &&
           !is_crossing_gap(task);
}

static void take_turn(struct task *task, size_t turn)
{
    struct ftr_replay *replay = task->replay;
    if (task->call && !ftr_call_finish(task))
        return;
    while ((FTR_UNLIKELY(is_crossing_gap(task)) || turn--) && !replay->stopped) {
        const struct ftr_item *item = ftr_reader_next(task->public.reader);
        if (!item) {
            exhaust(task);
            return;
        }
        task->clock = (int64_t)((uint64_t)task->start_wall_ns + (uint64_t)item->order);
        if (FTR_UNLIKELY(!item->function)) {
            turn++; /* no other task may see a checkpoint half applied */
            see_event(task, item);
            continue;
        }
        const struct ftr_shape *shape = ftr_shape_of(&task->public, item->function);
        if (!(shape->roles & FTR_ROLE(mpi))) {
            for (const struct ftr_observer **each = ftr_listeners_of(task, item->function); *each;
                 each++)
                (*each)->layer_call((*each)->self, &task->public, item);
            continue;
        }
        ftr_call_begin(task, shape, item);
        if (item->span >= FTR_LONG_CALL_NS && is_held_back(task, shape))
            break; /* its next turn comes when the others have caught up with its return */
        if (!ftr_call_finish(task))
            return;
    }
    ftr_task_queue(task);
}

void ftr_schedule_run(struct ftr_replay *replay)
{
    size_t turn = ITEMS_AHEAD / (replay->task_count + 1);
    turn = turn < SHORTEST_TURN ? SHORTEST_TURN : turn > LONGEST_TURN ? LONGEST_TURN : turn;
    for (size_t index = 0; index < replay->task_count; index++) {
        apply_first_checkpoint(&replay->tasks[index]);
        ftr_task_queue(&replay->tasks[index]);
    }
    while (!replay->stopped) {
        if (replay->runnable.count)
            take_turn(ftr_heap_pop(&replay->runnable, ftr_task_precedes), turn);
        else if (!LIST_EMPTY(&replay->blocked))
            unblock_one(replay);
        else
            break;
    }
}

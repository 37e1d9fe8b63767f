#include "analyse/replay/state/tasks.h"

static uint64_t rank_key(int world, int rank)
{
    return (uint64_t)(uint32_t)world << 32 | (uint32_t)rank;
}

void ftr_task_init(struct ftr_replay *replay, size_t index, struct ftr_reader *reader)
{
    const struct ftr_process *process = ftr_reader_process(reader);
    struct task *task = &replay->tasks[index];
    *task = (struct task){
        .public = {.reader = reader,
                   .index = index,
                   .rank = process->rank,
                   .world = process->world},
        .replay = replay,
        .mpi_thread = -1,
        .start_wall_ns = process->start_wall_ns,
        .clock = process->start_wall_ns,
    };
    if (process->rank >= 0 && !ftr_replay_rank(replay, process->world, process->rank))
        ftr_intmap_put(&replay->ranks, rank_key(process->world, process->rank), task);
}

size_t ftr_replay_task_count(const struct ftr_replay *replay)
{
    return replay->task_count;
}

struct ftr_task *ftr_replay_task(const struct ftr_replay *replay, size_t index)
{
    return &replay->tasks[index].public;
}

struct ftr_task *ftr_replay_rank(const struct ftr_replay *replay, int world, int rank)
{
    return ftr_intmap_get(&replay->ranks, rank_key(world, rank));
}

int64_t ftr_task_time(const struct ftr_task *task, int64_t t)
{
    return (int64_t)((uint64_t)ftr_reader_wall_ns(task->reader, t) - (uint64_t)task->skew);
}

const struct ftr_shape *ftr_shape_learn(struct ftr_task *task, const struct ftr_function *function)
{
    FTR_RESERVE(task->shapes, task->shape_capacity, (size_t)function->number + 1);
    struct ftr_shape *shape = task->shapes[function->number] = ftr_alloc(1, sizeof(*shape));
    ftr_shape_decode(shape, function);
    return shape;
}

static bool listens_to(const struct ftr_observer *observer, const struct ftr_function *function,
                       uint64_t roles)
{
    if (roles & FTR_ROLE(mpi))
        return observer->entered && (!observer->entered_roles || (observer->entered_roles & roles));
    return observer->layer_call && (!observer->layer || ftr_is_of_layer(function, observer->layer));
}

const struct ftr_observer **ftr_listeners_learn(struct task *task,
                                                const struct ftr_function *function)
{
    const struct ftr_replay *replay = task->replay;
    const struct ftr_observer **listeners = ftr_intmap_obtain(
        &task->listeners, function->number, (replay->observer_count + 1) * sizeof(void *));
    uint64_t roles = ftr_shape_of(&task->public, function)->roles;
    for (size_t index = 0, count = 0; index < replay->observer_count; index++)
        if (listens_to(&replay->observers[index], function, roles))
            listeners[count++] = &replay->observers[index];
    return listeners;
}

bool ftr_task_is_partial(const struct ftr_task *task)
{
    return task->filtered || TASK(task)->in_gap;
}

void ftr_task_queue(struct task *task)
{
    ftr_heap_push(&task->replay->runnable, task, ftr_task_precedes);
}

void ftr_task_block(struct task *task, struct op *op, struct task *blocker)
{
    task->blocked_on = op;
    task->blocker = blocker;
    LIST_INSERT_HEAD(&task->replay->blocked, task, blocked_link);
    if (blocker)
        LIST_INSERT_HEAD(&blocker->waiters, task, waiter_link);
}

void ftr_task_wake(struct task *task)
{
    if (!task->blocked_on)
        return;
    task->blocked_on = NULL;
    LIST_REMOVE(task, blocked_link);
    if (task->blocker)
        LIST_REMOVE(task, waiter_link);
    ftr_task_queue(task);
}

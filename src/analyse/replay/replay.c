#include "analyse/replay/replay.h"

#include "analyse/replay/gaps.h"
#include "analyse/replay/matching/collectives.h"
#include "analyse/replay/matching/leftovers.h"
#include "analyse/replay/request_sets.h"
#include "analyse/replay/schedule.h"
#include "analyse/replay/state/comms.h"
#include "analyse/replay/state/ops.h"
#include "analyse/replay/state/tasks.h"

struct ftr_replay *ftr_replay_new(struct ftr_reader *const *readers, size_t count)
{
    struct ftr_replay *replay = ftr_alloc(1, sizeof(*replay));
    replay->tasks = ftr_alloc(count, sizeof(*replay->tasks));
    replay->task_count = count;
    struct ftr_places *places = count ? ftr_places_new(readers, count) : NULL;
    for (size_t index = 0; index < count; index++) {
        ftr_task_init(replay, index, readers[index]);
        replay->tasks[index].public.places = places;
        ftr_gap_find_filter(&replay->tasks[index]);
    }
    return replay;
}

void ftr_replay_observe(struct ftr_replay *replay, const struct ftr_observer *observer)
{
    FTR_RESERVE(replay->observers, replay->observer_capacity, replay->observer_count + 1);
    replay->observers[replay->observer_count++] = *observer;
}

void ftr_replay_run(struct ftr_replay *replay)
{
#define LIST_LISTENERS(hook)                                                                       \
    replay->listeners.hook = ftr_alloc(replay->observer_count + 1, sizeof(struct ftr_observer *)); \
    for (size_t index = 0, count = 0; index < replay->observer_count; index++)                     \
        if (replay->observers[index].hook)                                                         \
            replay->listeners.hook[count++] = &replay->observers[index];
    FTR_HOOKS(LIST_LISTENERS)
    ftr_schedule_run(replay);
    replay->ending = true;
    if (!replay->stopped)
        ftr_leftovers_settle(replay);
    FTR_NOTIFY(replay, ended);
}

void ftr_replay_stop(struct ftr_replay *replay)
{
    replay->stopped = true;
}

static void free_task(struct task *task)
{
    for (size_t number = 0; number < task->public.shape_capacity; number++)
        free(task->public.shapes[number]);
    free(task->public.shapes);
    free(task->finishing);
    ftr_intmap_clear(&task->views, free);
    ftr_intmap_clear(&task->listeners, free);
    ftr_intmap_clear(&task->request_sets, ftr_request_set_free);
    struct ftr_intmap *borrowing[] = {
        &task->datatypes,      &task->requests,       &task->prepared,        &task->messages,
        &task->buffered_sites, &task->guessing_sites, &task->overtaking_infos};
    for (size_t index = 0; index < FTR_COUNT(borrowing); index++)
        ftr_intmap_clear(borrowing[index], NULL);
}

void ftr_replay_free(struct ftr_replay *replay)
{
    if (!replay)
        return;
    if (replay->task_count)
        ftr_places_free(replay->tasks[0].public.places);
    for (size_t index = 0; index < replay->task_count; index++)
        free_task(&replay->tasks[index]);
    while (!LIST_EMPTY(&replay->collectives))
        ftr_collective_free(LIST_FIRST(&replay->collectives));
    ftr_ops_free_all(replay);
    ftr_intmap_clear(&replay->comms, ftr_comm_free);
    ftr_intmap_clear(&replay->datatypes, free);
    ftr_intmap_clear(&replay->spawns, free);
    ftr_intmap_clear(&replay->ranks, NULL);
    ftr_intmap_clear(&replay->tags, NULL);
#define FREE_LISTENERS(hook) free(replay->listeners.hook);
    FTR_HOOKS(FREE_LISTENERS)
    free(replay->observers);
    free(replay->names);
    free(replay->runnable.items);
    free(replay->tasks);
    free(replay);
}

/* A replay's life, and its tasks. */
#include "analyse/replay/engine.h"

static uint64_t rank_key(int world, int rank)
{
    return (uint64_t)(uint32_t)world << 32 | (uint32_t)rank;
}

struct ftr_replay *ftr_replay_new(struct ftr_reader *const *readers, size_t count)
{
    struct ftr_replay *replay = ftr_alloc(1, sizeof(*replay));
    replay->players = ftr_alloc(count, sizeof(*replay->players));
    replay->runnable = ftr_alloc(count, sizeof(struct player *));
    replay->player_count = count;
    for (size_t index = 0; index < count; index++) {
        const struct ftr_process *process = ftr_reader_process(readers[index]);
        struct player *player = &replay->players[index];
        player->public = (struct ftr_task){
            .reader = readers[index],
            .index = index,
            .rank = process->rank,
            .world = process->world,
        };
        player->replay = replay;
        player->mpi_thread = -1;
        player->start_wall_ns = player->clock = process->start_wall_ns;
        ftr_gap_find_filter(player);
        if (process->rank >= 0 && !ftr_replay_rank(replay, process->world, process->rank))
            ftr_intmap_put(&replay->ranks, rank_key(process->world, process->rank), player);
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
    FTR_TELL(replay, ended);
}

void ftr_replay_stop(struct ftr_replay *replay)
{
    replay->stopped = true;
}

static void free_player(struct player *player)
{
    for (size_t number = 0; number < player->public.shape_capacity; number++)
        free(player->public.shapes[number]);
    free(player->public.shapes);
    free(player->finishing);
    ftr_intmap_clear(&player->views, free);
    ftr_intmap_clear(&player->request_sets, ftr_request_set_free);
    struct ftr_intmap *borrowing[] = {&player->datatypes,       &player->requests,
                                      &player->prepared,        &player->messages,
                                      &player->buffered_sites,  &player->guessing_sites,
                                      &player->overtaking_infos};
    for (size_t index = 0; index < FTR_COUNT(borrowing); index++)
        ftr_intmap_clear(borrowing[index], NULL);
}

void ftr_replay_free(struct ftr_replay *replay)
{
    if (!replay)
        return;
    for (size_t index = 0; index < replay->player_count; index++)
        free_player(&replay->players[index]);
    for (struct instance *instance = LIST_FIRST(&replay->instances), *next; instance;
         instance = next) {
        next = LIST_NEXT(instance, link);
        ftr_instance_free(instance);
    }
    ftr_ops_free_all(replay);
    ftr_intmap_clear(&replay->comms, ftr_comm_free);
    ftr_intmap_clear(&replay->datatypes, free);
    ftr_intmap_clear(&replay->spawns, ftr_spawn_free);
    ftr_intmap_clear(&replay->ranks, NULL);
    ftr_intmap_clear(&replay->tags, NULL);
#define FREE_LISTENERS(hook) free(replay->listeners.hook);
    FTR_HOOKS(FREE_LISTENERS)
    free(replay->observers);
    free(replay->names);
    free(replay->runnable);
    free(replay->players);
    free(replay);
}

size_t ftr_replay_task_count(const struct ftr_replay *replay)
{
    return replay->player_count;
}

struct ftr_task *ftr_replay_task(const struct ftr_replay *replay, size_t index)
{
    return &replay->players[index].public;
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

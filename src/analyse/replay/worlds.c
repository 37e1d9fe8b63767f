#include "analyse/replay/worlds.h"

#include "analyse/replay/state/comms.h"
#include "base/hash.h"
#include "read/journal/reader.h"

/* The result of one call that spawns. Its members are the parents, and then the children. */
struct spawn {
    struct two_worlds comm;
    int child_world;
    int numbers[]; /* what `comm` points to */
};

/* A world, by its first traced process. */
struct world {
    const struct ftr_process *process;
    uint64_t spawn; /* the key of the call during which it started, or 0 */
    bool ambiguous;
};

static uint64_t spawn_key(const struct task *parent, struct ftr_value facts)
{
    return ftr_mix(ftr_key_word(facts, "identity"), (uint64_t)parent->public.world);
}

static bool spawns(const struct ftr_function *function)
{
    return ftr_field_named(function, "maxprocs") || ftr_field_named(function, "array_of_maxprocs");
}

static const struct ftr_function *maker_of(const struct ftr_item *event)
{
    return ftr_reader_site_function(event->reader, ftr_key_word(event->body, "at"));
}

static void add_spawn(struct task *parent, struct ftr_value facts, const struct ftr_process *child)
{
    int64_t parent_count = ftr_key_int(facts, "size", 0);
    if (parent_count < 1 || parent_count > FTR_MAX_MEMBERS || child->world_size > FTR_MAX_MEMBERS)
        return;
    int parents = (int)parent_count, size = parents + child->world_size;
    struct spawn *spawn = ftr_alloc(1, sizeof(*spawn) + 2 * (size_t)size * sizeof(int));
    int *worlds = spawn->numbers, *ranks = worlds + size;
    *spawn = (struct spawn){{spawn_key(parent, facts), size, worlds, ranks, false}, child->world};
    int known = ftr_members_read(ftr_value_get(facts, "members"), ranks, parents);
    for (int member = 0; member < size; member++) {
        worlds[member] = member >= parents ? child->world : parent->public.world;
        if (member >= known)
            ranks[member] = member >= parents ? member - parents : -1;
    }
    free(ftr_intmap_put(&parent->replay->spawns, spawn->comm.key, spawn));
}

/* Calls that overlap in time may each fit the same worlds, which then stay apart. */
static void see_spawn(struct task *parent, struct ftr_intmap *worlds, const struct ftr_item *call,
                      struct ftr_value facts)
{
    int64_t entry = ftr_reader_wall_ns(call->reader, call->t);
    int64_t exit = ftr_reader_wall_ns(call->reader, ftr_call_info_of(call).exit);
    uint64_t key = spawn_key(parent, facts);
    struct world *world, *found = NULL;
    for (uint32_t at = 0; (world = ftr_intmap_next(worlds, &at));) {
        const struct ftr_process *child = world->process;
        if (child->world == parent->public.world || child->start_wall_ns < entry ||
            child->start_wall_ns > exit ||
            child->world_size != ftr_key_int(facts, "remote_size", 0))
            continue;
        world->ambiguous |= found || (world->spawn && world->spawn != key);
        world->spawn = key;
        if (found)
            found->ambiguous = true;
        found = world;
    }
    if (found && !ftr_intmap_get(&parent->replay->spawns, key))
        add_spawn(parent, facts, found->process);
}

/* A child may use the communicator before its parent's call has returned, so this reads ahead. */
static void find_spawns(struct task *parent, struct ftr_intmap *worlds, int64_t last_start)
{
    struct ftr_reader *reader = ftr_reader_reopen(parent->public.reader, FTR_READ_MPI_ONLY);
    struct ftr_item *made = NULL;
    for (const struct ftr_item *item; reader && (item = ftr_reader_next(reader));) {
        if (ftr_item_is_event(item, "handle") && maker_of(item) && spawns(maker_of(item))) {
            free(made);
            made = ftr_item_copy(item);
        } else if (item->function && made && item->id == ftr_key_word(made->body, "made_by")) {
            see_spawn(parent, worlds, item, made->body);
        } else if (item->function && !item->in && item->thread == 0 &&
                   ftr_reader_wall_ns(reader, item->t) > last_start) {
            break;
        }
    }
    free(made);
    ftr_reader_close(reader);
}

void ftr_replay_join_worlds(struct ftr_replay *replay)
{
    struct ftr_intmap worlds = {0};
    struct task *tasks = replay->tasks, *end = tasks + replay->task_count;
    int64_t last_start = INT64_MIN;
    for (struct task *task = tasks; task < end; task++) {
        const struct ftr_process *process = ftr_reader_process(task->public.reader);
        if (process->rank < 0 || ftr_intmap_get(&worlds, (uint64_t)process->world))
            continue;
        struct world *world = ftr_intmap_obtain(&worlds, (uint64_t)process->world, sizeof(*world));
        world->process = process;
        last_start = process->start_wall_ns > last_start ? process->start_wall_ns : last_start;
    }
    for (struct task *task = tasks; worlds.count > 1 && task < end; task++)
        if (task->public.rank >= 0)
            find_spawns(task, &worlds, last_start);
    const struct world *world;
    for (uint32_t at = 0; (world = ftr_intmap_next(&worlds, &at));)
        if (world->ambiguous)
            free(ftr_intmap_take(&replay->spawns, world->spawn));
    ftr_intmap_clear(&worlds, free);
}

static const struct spawn *spawn_of_child(const struct task *child)
{
    const struct spawn *spawn;
    for (uint32_t at = 0; (spawn = ftr_intmap_next(&child->replay->spawns, &at));)
        if (spawn->child_world == child->public.world)
            break;
    return spawn;
}

/* A duplicate or a merge has all the members of its parent, each world's in the same order. */
static bool keeps_members(const struct ftr_function *maker)
{
    static const char *const choices[] = {"color", "split_type",   "group",      "reorder",
                                          "root",  "local_leader", "remain_dims"};
    for (size_t index = 0; index < FTR_COUNT(choices); index++)
        if (ftr_field_named(maker, choices[index]))
            return false;
    return true;
}

static struct two_worlds derived(struct task *task, const struct ftr_item *event,
                                 const struct ftr_function *maker)
{
    const struct ftr_comm_view *view =
        ftr_view_named(task, VIEW_COMM, ftr_key_word(event->body, "parent"));
    if (!view || !view->comm->worlds || !keeps_members(maker))
        return (struct two_worlds){0};
    const struct ftr_comm *parent = view->comm;
    const struct member *state = &COMM(parent)->members[view->member];
    /* It is known by the number of the call that makes it, which a partial trace may not give. */
    if (event->restated || ftr_task_is_partial(&task->public) || state->gaps != task->gaps) {
        task->has_unknown_comm = true;
        return (struct two_worlds){0};
    }
    return (struct two_worlds){
        .key = ftr_mix(parent->key, state->sequence),
        .size = parent->size,
        .worlds = parent->worlds,
        .ranks = parent->ranks,
        .in_second_group = view->member >= parent->first_size,
    };
}

struct two_worlds ftr_two_worlds_of(struct task *task, const struct ftr_item *event)
{
    const struct ftr_function *maker = task->replay->spawns.count ? maker_of(event) : NULL;
    if (!maker)
        return (struct two_worlds){0};
    bool is_child = ftr_field_named(maker, "parent") != NULL;
    if (!is_child && !spawns(maker))
        return derived(task, event, maker);
    const struct spawn *spawn =
        is_child ? spawn_of_child(task)
                 : ftr_intmap_get(&task->replay->spawns, spawn_key(task, event->body));
    struct two_worlds comm = spawn ? spawn->comm : (struct two_worlds){0};
    comm.in_second_group = is_child;
    return comm;
}

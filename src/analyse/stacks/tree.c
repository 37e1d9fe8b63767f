#include "analyse/stacks/tree.h"

#include "analyse/findings/phrases.h"
#include "base/hash.h"
#include "base/intmap.h"
#include "read/render/users_frame.h"
#include <stdlib.h>

struct reading {
    struct ftr_reader *reader; /* NULL if the journal cannot be read */
    struct ftr_whereabouts place;
};

static void read_place(const struct ftr_run_process *process, void *readings)
{
    struct reading *reading = (struct reading *)readings + process->index;
    reading->place = reading->reader ? ftr_whereabouts_read(reading->reader)
                                     : (struct ftr_whereabouts){.state = FTR_RANK_UNTRACED};
}

/* NULL for a frame that the tree leaves out. */
static const char *frame_name(const struct ftr_frames *frames, size_t index)
{
    if (ftr_source_frame_owner(frames->all[index]) == FTR_RUNTIME)
        return NULL;
    struct ftr_text text = {0};
    ftr_source_frame_describe(&text, frames->all[index]);
    const char *name = ftr_phrase_text(ftr_text_string(&text));
    ftr_text_free(&text);
    return name;
}

static uint64_t mix_text(uint64_t key, const char *text)
{
    return text ? ftr_hash(key, text, strlen(text)) : key;
}

static uint64_t key_of(const struct ftr_whereabouts *place, int world)
{
    uint64_t key = ftr_mix(ftr_mix((uint64_t)world + 1, place->state), place->in_worker);
    key = mix_text(mix_text(key, place->call), place->sleeps_in);
    key = mix_text(mix_text(ftr_mix(key, 1), place->after), place->ending);
    for (size_t index = 0; index < place->frames.count; index++)
        key = mix_text(key, frame_name(&place->frames, index));
    return key;
}

/* Takes over the place's frames. */
static struct ftr_members *join_group(struct ftr_stack_tree *stacks, struct ftr_intmap *by_key,
                                      struct ftr_whereabouts place, int world)
{
    uint64_t key = key_of(&place, world);
    struct ftr_stack_group *group = ftr_intmap_get(by_key, key);
    if (group) {
        ftr_frames_free(&place.frames);
        group->shortest = place.duration < group->shortest ? place.duration : group->shortest;
        group->place.duration = ftr_later(place.duration, group->place.duration);
        group->place.age = ftr_later(place.age, group->place.age);
        return &group->members;
    }
    group = ftr_intmap_obtain(by_key, key, sizeof *group);
    *group = (struct ftr_stack_group){{.world = world}, place, place.duration, stacks->count};
    FTR_RESERVE(stacks->groups, stacks->capacity, stacks->count + 1);
    stacks->groups[stacks->count++] = group;
    return &group->members;
}

static void add_process(struct ftr_members *members, const struct ftr_run_process *process)
{
    if (process->rank >= 0) {
        ftr_ranks_add(&members->ranks, process->rank, process->rank);
    } else {
        FTR_RESERVE(members->unranked, members->unranked_capacity, members->unranked_count + 1);
        members->unranked[members->unranked_count++] = process;
    }
}

static void add_members(struct ftr_members *members, const struct ftr_members *more)
{
    members->world = more->world;
    for (size_t i = 0; i < more->ranks.count; i++)
        ftr_ranks_add(&members->ranks, more->ranks.ranges[i].first, more->ranks.ranges[i].last);
    for (size_t i = 0; i < more->unranked_count; i++)
        add_process(members, more->unranked[i]);
}

static void form_groups(struct ftr_stack_tree *stacks, const struct ftr_run *run)
{
    struct reading *readings = ftr_alloc(run->process_count, sizeof *readings);
    for (size_t i = 0; i < stacks->sources.count; i++)
        readings[stacks->sources.processes[i]->index].reader = stacks->sources.readers[i];
    ftr_run_each(run, read_place, readings);
    struct ftr_intmap by_key = {0};
    for (size_t i = 0; i < run->process_count; i++)
        add_process(join_group(stacks, &by_key, readings[i].place, run->processes[i].world),
                    &run->processes[i]);
    for (const struct ftr_run_world *world = run->worlds; world < run->worlds + run->world_count;
         world++)
        if (world->missing.count)
            add_members(join_group(stacks, &by_key,
                                   (struct ftr_whereabouts){.state = FTR_RANK_UNTRACED},
                                   world->number),
                        &(struct ftr_members){.world = world->number, .ranks = world->missing});
    ftr_intmap_clear(&by_key, NULL);
    free(readings);
}

static int by_interest(const void *left, const void *right)
{
    const struct ftr_stack_group *groups[] = {*(struct ftr_stack_group *const *)left,
                                              *(struct ftr_stack_group *const *)right};
    uint64_t orders[2][4];
    for (size_t i = 0; i < 2; i++) {
        const struct ftr_members *members = &groups[i]->members;
        orders[i][0] = (uint64_t)members->world;
        orders[i][1] = groups[i]->place.state;
        orders[i][2] = ftr_ranks_size(&members->ranks) + members->unranked_count;
        orders[i][3] = groups[i]->serial;
    }
    for (size_t i = 0; i < FTR_COUNT(orders[0]); i++)
        if (orders[0][i] != orders[1][i])
            return orders[0][i] < orders[1][i] ? -1 : 1;
    return 0;
}

/* Adds the group to the child with that key, which is made if need be. */
static struct ftr_stack_node *descend(struct ftr_intmap *nodes, struct ftr_stack_node *parent,
                                      uint64_t key, const struct ftr_stack_group *group)
{
    key = ftr_mix((uintptr_t)parent, key);
    struct ftr_stack_node *node = ftr_intmap_get(nodes, key);
    if (!node) {
        node = ftr_intmap_obtain(nodes, key, sizeof *node);
        *(parent->child ? &parent->last_child->sibling : &parent->child) = node;
        parent->last_child = node;
    }
    add_members(&node->members, &group->members);
    return node;
}

static void build_tree(struct ftr_stack_tree *stacks)
{
    struct ftr_intmap nodes = {0};
    for (size_t i = 0; i < stacks->count; i++) {
        const struct ftr_stack_group *group = stacks->groups[i];
        struct ftr_stack_node *node =
            descend(&nodes, &stacks->top, (uint64_t)group->members.world, group);
        for (size_t index = group->place.frames.count; index--;) {
            const char *name = frame_name(&group->place.frames, index);
            if (name)
                node = descend(&nodes, node, mix_text(1, name), group);
            if (name && !node->name)
                node->name = ftr_strdup(name);
        }
        descend(&nodes, node, (uintptr_t)group, group)->group = group;
    }
    ftr_intmap_clear(&nodes, NULL);
}

struct ftr_stack_tree *ftr_stack_tree_read(const struct ftr_run *run)
{
    struct ftr_stack_tree *stacks = ftr_alloc(1, sizeof *stacks);
    ftr_sources_open(&stacks->sources, run, FTR_READ_TAIL);
    form_groups(stacks, run);
    if (stacks->count)
        qsort(stacks->groups, stacks->count, sizeof(void *), by_interest);
    build_tree(stacks);
    return stacks;
}

static void free_members(struct ftr_members *members)
{
    ftr_ranks_free(&members->ranks);
    free(members->unranked);
}

void ftr_stack_tree_free(struct ftr_stack_tree *stacks)
{
    for (struct ftr_stack_node *node = stacks->top.child, *next; node; node = next) {
        if (node->child)
            node->last_child->sibling = node->sibling;
        next = node->child ? node->child : node->sibling;
        free_members(&node->members);
        free(node->name);
        free(node);
    }
    for (size_t i = 0; i < stacks->count; i++) {
        free_members(&stacks->groups[i]->members);
        ftr_frames_free(&stacks->groups[i]->place.frames);
        free(stacks->groups[i]);
    }
    free(stacks->groups);
    ftr_sources_close(&stacks->sources);
    free(stacks);
}

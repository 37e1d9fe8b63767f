/* A treap: a search tree by group and serial, and a heap by their hash. tsearch() cannot find a
 * neighbour. */
#include "analyse/replay/state/op_index.h"

#include "base/hash.h"
#include "base/memory.h"
#include <stdbool.h>
#include <stdlib.h>

struct op_index_node {
    struct op_index_node *child[2];
    int64_t group, serial;
    uint64_t priority;
    struct op *op;
};

static bool precedes(const struct op_index_node *node, int64_t group, int64_t serial)
{
    return node->group != group ? node->group < group : node->serial < serial;
}

void ftr_index_add(struct op_index *index, int64_t group, int64_t serial, struct op *op)
{
    uint64_t priority = ftr_mix(ftr_mix((uint64_t)serial, 0), (uint64_t)group);
    struct op_index_node **place = &index->root;
    while (*place && (*place)->priority > priority)
        place = &(*place)->child[precedes(*place, group, serial)];

    struct op_index_node *node = ftr_alloc(1, sizeof(*node)), *rest = *place;
    *node =
        (struct op_index_node){.group = group, .serial = serial, .priority = priority, .op = op};
    *place = node;
    index->count++;
    /* What stood in its place is split between its two sides. */
    struct op_index_node **ends[] = {&node->child[0], &node->child[1]};
    while (rest) {
        bool side = !precedes(rest, group, serial);
        *ends[side] = rest;
        ends[side] = &rest->child[!side];
        rest = *ends[side];
    }
    *ends[0] = *ends[1] = NULL;
}

void ftr_index_remove(struct op_index *index, int64_t group, int64_t serial)
{
    struct op_index_node **place = &index->root;
    while ((*place)->group != group || (*place)->serial != serial)
        place = &(*place)->child[precedes(*place, group, serial)];

    struct op_index_node *node = *place, **sides = node->child;
    while (sides[0] && sides[1]) {
        bool side = sides[1]->priority > sides[0]->priority;
        *place = sides[side];
        place = &sides[side]->child[!side];
        sides[side] = *place;
    }
    *place = sides[!sides[0]];
    index->count--;
    free(node);
}

/* `side` is 1 for the first node at or after the serial, and 0 for the last one before it. */
static struct op *nearest(const struct op_index *index, int64_t group, int64_t serial, bool side)
{
    const struct op_index_node *found = NULL;
    for (const struct op_index_node *node = index->root; node;) {
        bool is_before = precedes(node, group, serial);
        found = is_before != side ? node : found;
        node = node->child[is_before];
    }
    return found && found->group == group ? found->op : NULL;
}

struct op *ftr_index_after(const struct op_index *index, int64_t group, int64_t serial)
{
    return nearest(index, group, serial + 1, true);
}

struct op *ftr_index_before(const struct op_index *index, int64_t group, int64_t serial)
{
    return nearest(index, group, serial, false);
}

void ftr_index_clear(struct op_index *index)
{
    while (index->root)
        ftr_index_remove(index, index->root->group, index->root->serial);
}

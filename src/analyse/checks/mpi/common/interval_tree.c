#include "analyse/checks/mpi/common/interval_tree.h"

#include "base/hash.h"

// NOLINTBEGIN(misc-no-recursion): the depth is logarithmic

static uint64_t priority(const struct ftr_interval *node)
{
    return ftr_mix((uintptr_t)node, 0);
}

static bool is_after(const struct ftr_interval *node, const struct ftr_interval *other)
{
    return node->bounds.low != other->bounds.low ? node->bounds.low > other->bounds.low
                                                 : (uintptr_t)node > (uintptr_t)other;
}

static void measure(struct ftr_interval *node)
{
    node->reach = node->bounds.high;
    for (int side = 0; side < 2; side++)
        if (node->child[side] && node->child[side]->reach > node->reach)
            node->reach = node->child[side]->reach;
}

static void lift_child(struct ftr_interval **set, bool side)
{
    struct ftr_interval *top = *set, *child = top->child[side];
    top->child[side] = child->child[!side];
    child->child[!side] = top;
    measure(top);
    *set = child;
}

void ftr_intervals_add(struct ftr_interval **set, struct ftr_interval *node)
{
    if (*set) {
        bool side = is_after(node, *set);
        ftr_intervals_add(&(*set)->child[side], node);
        if (priority((*set)->child[side]) > priority(*set))
            lift_child(set, side);
    } else {
        node->child[0] = node->child[1] = NULL;
        *set = node;
    }
    measure(*set);
}

void ftr_intervals_remove(struct ftr_interval **set, struct ftr_interval *node)
{
    if (*set == node) {
        if (!node->child[0] || !node->child[1]) {
            *set = node->child[!node->child[0]];
            return;
        }
        lift_child(set, priority(node->child[1]) > priority(node->child[0]));
    }
    ftr_intervals_remove(&(*set)->child[is_after(node, *set)], node);
    measure(*set);
}

size_t ftr_intervals_find(struct ftr_interval *set, struct ftr_bounds bounds,
                          struct ftr_interval **found, size_t count, size_t limit)
{
    for (; set && set->reach > bounds.low; set = set->child[1]) {
        count = ftr_intervals_find(set->child[0], bounds, found, count, limit);
        if (count == limit || set->bounds.low >= bounds.high)
            break;
        if (set->bounds.high > bounds.low)
            found[count++] = set;
        if (count == limit)
            break;
    }
    return count;
}

// NOLINTEND(misc-no-recursion)

/* A set of address ranges that finds those which overlap a given one: a treap, in which each node
 * knows how far those below it reach. The caller owns the nodes. An empty set is NULL. */
#pragma once

#include "analyse/types/layout.h"

struct ftr_interval {
    struct ftr_bounds bounds;
    uint64_t reach;
    struct ftr_interval *child[2];
};

void ftr_intervals_add(struct ftr_interval **set, struct ftr_interval *node);
void ftr_intervals_remove(struct ftr_interval **set, struct ftr_interval *node);

/* Appends to `found`, which holds `count`, until it holds `limit`. Returns how many it holds. */
size_t ftr_intervals_find(struct ftr_interval *set, struct ftr_bounds bounds,
                          struct ftr_interval **found, size_t count, size_t limit);

/* A set of address ranges that finds those which overlap a given one: a treap, in which each node
 * knows how far those below it reach. The caller owns the nodes. An empty set is NULL. */
#pragma once

#include "analyse/types/layout.h"

struct ftr_span_node {
    struct ftr_bounds bounds;
    uint64_t reach;
    struct ftr_span_node *child[2];
};

void ftr_spans_add(struct ftr_span_node **set, struct ftr_span_node *node);
void ftr_spans_remove(struct ftr_span_node **set, struct ftr_span_node *node);

/* Appends to `found`, which holds `count`, until it holds `limit`. Returns how many it holds. */
size_t ftr_spans_find(struct ftr_span_node *set, struct ftr_bounds bounds,
                      struct ftr_span_node **found, size_t count, size_t limit);

/* A wait-for graph in which a node waits for all of its targets, or for any one of them. It knows
 * nothing of MPI. Every function takes at most time linear in the size of the graph. */
#pragma once

#include "base/compiler.h"
#include <stdbool.h>
#include <stddef.h>

struct ftr_node {
    bool any;          /* one free target frees it; else it needs all. With no target it is free */
    bool assumed_free; /* it is free whatever its targets are */
    bool blocked;      /* set by ftr_graph_reduce() */
    size_t mark;       /* 0, or the mark of the walk that reached it */
    size_t first_out, first_in; /* the heads of its lists of edges */
    size_t unmet;               /* how many more of its targets must become free */
};

struct ftr_edge {
    size_t from, to;
    bool skipped; /* walks do not take it */
    size_t next_out, next_in;
};

/* A zeroed struct is an empty graph. Edge 0 ends a list. */
struct ftr_graph {
    struct ftr_node *nodes;
    struct ftr_edge *edges;
    size_t node_count, node_capacity, edge_count, edge_capacity;
    size_t *found; /* the nodes that the last walk marked */
    size_t found_capacity;
};

#define FTR_EACH_EDGE(edge, graph, node)                                                           \
    for (struct ftr_edge *edge = &(graph)->edges[(graph)->nodes[node].first_out];                  \
         (edge) != (graph)->edges; (edge) = &(graph)->edges[(edge)->next_out])

size_t ftr_graph_add(struct ftr_graph *graph, bool any);
void ftr_graph_link(struct ftr_graph *graph, size_t from, size_t to);

/* Frees each node whose targets are free, until no more can be. The rest are `blocked`. Also clears
 * every `mark` and `skipped`. */
void ftr_graph_reduce(struct ftr_graph *graph);

enum ftr_walk_direction {
    FTR_TO_AWAITED,
    FTR_TO_WAITERS,
};

/* Marks `start` and every unmarked node that it reaches. A walk from a blocked node visits only
 * blocked nodes, and one from a free node only free ones. Returns how many nodes it marked, and
 * lists them in `found`: none if `start` had a mark already. */
size_t ftr_graph_walk(struct ftr_graph *graph, size_t start, enum ftr_walk_direction direction,
                      size_t mark);
void ftr_graph_unmark(struct ftr_graph *graph);

/* Finds the deadlocks in a reduced graph, and returns how many there are. A cycle here is a set of
 * blocked nodes that all wait for each other, and for no blocked node outside the set. The nodes of
 * cycle K, from 1, get the mark 2K. Those that only wait for it get 2K + 1. */
size_t ftr_graph_find_cycles(struct ftr_graph *graph);

FTR_INLINE bool ftr_graph_has_targets(const struct ftr_graph *graph, size_t node)
{
    return graph->nodes[node].first_out != 0;
}

void ftr_graph_free(struct ftr_graph *graph);

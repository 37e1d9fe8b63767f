/* A graph of all-of and any-of waits. Every step takes time linear in its size. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct ftr_node {
    bool any;     /* one free target frees it, not only all; with no target it is free */
    bool excused; /* it is free whatever its targets are */
    bool blocked; /* set by ftr_graph_settle() */
    size_t mark;  /* 0, or what a walk left */
    size_t first_out, first_in, need;
};

struct ftr_edge {
    size_t from, to;
    bool muted; /* walks do not take it */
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

/* Finds the nodes that nothing can free, and clears marks and mutes. */
void ftr_graph_settle(struct ftr_graph *graph);

enum ftr_way {
    FTR_TO_AWAITED,
    FTR_TO_WAITERS,
};

/* Marks `start` and the unmarked nodes within reach that are blocked or free as it is. Lists them
 * in `found` and returns how many there are: 0 if `start` had a mark. */
size_t ftr_graph_walk(struct ftr_graph *graph, size_t start, enum ftr_way way, size_t mark);
void ftr_graph_unmark(struct ftr_graph *graph);

/* A knot is a set of blocked nodes that wait for each other, and for no blocked node outside it.
 * Gives the nodes of knot K the mark 2K, and the nodes that only wait for it 2K + 1, with K from 1.
 * Returns how many knots there are. */
size_t ftr_graph_find_knots(struct ftr_graph *graph);

void ftr_graph_free(struct ftr_graph *graph);

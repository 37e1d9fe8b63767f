#include "analyse/waits/graph.h"

#include "base/memory.h"
#include <stdlib.h>

size_t ftr_graph_add(struct ftr_graph *graph, bool any)
{
    FTR_RESERVE(graph->edges, graph->edge_capacity, 1);
    FTR_RESERVE(graph->nodes, graph->node_capacity, graph->node_count + 1);
    FTR_RESERVE(graph->found, graph->found_capacity, graph->node_count + 1);
    graph->nodes[graph->node_count] = (struct ftr_node){.any = any};
    return graph->node_count++;
}

void ftr_graph_link(struct ftr_graph *graph, size_t from, size_t to)
{
    size_t edge = ++graph->edge_count;
    FTR_RESERVE(graph->edges, graph->edge_capacity, edge + 1);
    graph->edges[edge] = (struct ftr_edge){.from = from,
                                           .to = to,
                                           .next_out = graph->nodes[from].first_out,
                                           .next_in = graph->nodes[to].first_in};
    graph->nodes[from].first_out = graph->nodes[to].first_in = edge;
}

void ftr_graph_reduce(struct ftr_graph *graph)
{
    size_t freed = 0;
    for (size_t index = 0; index < graph->node_count; index++) {
        struct ftr_node *node = &graph->nodes[index];
        node->unmet = node->mark = 0;
        FTR_EACH_EDGE (edge, graph, index) {
            edge->skipped = false;
            node->unmet = node->any ? 1 : node->unmet + 1;
        }
        node->blocked = node->unmet && !node->assumed_free;
        if (!node->blocked)
            graph->found[freed++] = index;
    }
    for (size_t next = 0; next < freed; next++) {
        for (size_t at = graph->nodes[graph->found[next]].first_in; at;
             at = graph->edges[at].next_in) {
            struct ftr_node *waiter = &graph->nodes[graph->edges[at].from];
            if (waiter->blocked && !--waiter->unmet) {
                waiter->blocked = false;
                graph->found[freed++] = graph->edges[at].from;
            }
        }
    }
}

static size_t spread(struct ftr_graph *graph, size_t count, enum ftr_walk_direction direction,
                     size_t mark)
{
    bool out = direction == FTR_TO_AWAITED;
    for (size_t next = 0; next < count; next++) {
        const struct ftr_node *node = &graph->nodes[graph->found[next]];
        for (size_t at = out ? node->first_out : node->first_in; at;) {
            const struct ftr_edge *edge = &graph->edges[at];
            size_t other = out ? edge->to : edge->from;
            if (!edge->skipped && !graph->nodes[other].mark &&
                graph->nodes[other].blocked == node->blocked) {
                graph->nodes[other].mark = mark;
                graph->found[count++] = other;
            }
            at = out ? edge->next_out : edge->next_in;
        }
    }
    return count;
}

size_t ftr_graph_walk(struct ftr_graph *graph, size_t start, enum ftr_walk_direction direction,
                      size_t mark)
{
    if (graph->nodes[start].mark)
        return 0;
    graph->nodes[start].mark = mark;
    graph->found[0] = start;
    return spread(graph, 1, direction, mark);
}

void ftr_graph_unmark(struct ftr_graph *graph)
{
    for (size_t index = 0; index < graph->node_count; index++)
        graph->nodes[index].mark = 0;
}

/* The first pass walks to the waiters of each node that no earlier walk has reached. Everything
 * that the last such start waits for also waits for it, so that start lies in a cycle. The second
 * pass marks this cycle and its waiters. The same then holds for the last start that is unmarked.
 */
size_t ftr_graph_find_cycles(struct ftr_graph *graph)
{
    size_t *starts = ftr_alloc(graph->node_count, sizeof(*starts));
    size_t start_count = 0, cycles = 0;
    ftr_graph_unmark(graph);
    for (size_t index = 0; index < graph->node_count; index++)
        if (graph->nodes[index].blocked && ftr_graph_walk(graph, index, FTR_TO_WAITERS, 1))
            starts[start_count++] = index;
    ftr_graph_unmark(graph);
    while (start_count--) {
        size_t size = ftr_graph_walk(graph, starts[start_count], FTR_TO_AWAITED, 2 * cycles + 2);
        if (size)
            spread(graph, size, FTR_TO_WAITERS, 2 * ++cycles + 1);
    }
    free(starts);
    return cycles;
}

void ftr_graph_free(struct ftr_graph *graph)
{
    free(graph->nodes);
    free(graph->edges);
    free(graph->found);
}

/* The graph of waits, against a search that takes the definitions literally. */
#include "../unit/support.h"
#include "analyse/waits/graph.h"

enum {
    NODES = 12
};

struct model {
    bool any[NODES], assumed_free[NODES], blocked[NODES];
    bool edge[NODES][NODES], reaches[NODES][NODES];
};

static bool can_go(const struct model *model, int node)
{
    int targets = 0, free = 0;
    for (int to = 0; to < NODES; to++) {
        targets += model->edge[node][to];
        free += model->edge[node][to] && !model->blocked[to];
    }
    return model->assumed_free[node] || free == targets || (model->any[node] && free);
}

static void solve(struct model *model)
{
    memset(model->blocked, true, sizeof model->blocked);
    for (int step = 0; step < NODES * NODES; step++)
        model->blocked[step % NODES] &= !can_go(model, step % NODES);
    for (int from = 0; from < NODES; from++)
        for (int to = 0; to < NODES; to++)
            model->reaches[from][to] =
                model->edge[from][to] && model->blocked[from] && model->blocked[to];
    for (int via = 0; via < NODES; via++)
        for (int from = 0; from < NODES; from++)
            for (int to = 0; to < NODES; to++)
                model->reaches[from][to] |= model->reaches[from][via] && model->reaches[via][to];
}

static void expect_marks(const struct model *model, const struct ftr_graph *graph, int node)
{
    size_t mark = graph->nodes[node].mark;
    bool in_cycle = model->blocked[node], reaches_own_cycle = false;
    for (int to = 0; to < NODES; to++) {
        in_cycle &= !model->reaches[node][to] || model->reaches[to][node];
        reaches_own_cycle |= model->reaches[node][to] && graph->nodes[to].mark == mark / 2 * 2;
    }
    assert_int_equal(graph->nodes[node].blocked, model->blocked[node]);
    assert_int_equal(mark && mark % 2 == 0, in_cycle);
    assert_int_equal(reaches_own_cycle, model->blocked[node]);
    for (int to = 0; in_cycle && to < NODES; to++)
        assert_int_equal(graph->nodes[to].mark == mark, model->reaches[node][to]);
}

static void random_graphs_agree_with_the_definitions(void **state)
{
    (void)state;
    uint64_t seed = 0;
    size_t cycles = 0;
    for (int round = 0; round < 3000; round++) {
        struct model model = {0};
        struct ftr_graph graph = {0};
        for (int node = 0; node < NODES; node++) {
            ftr_graph_add(&graph, model.any[node] = next_random(&seed) % 2);
            graph.nodes[node].assumed_free = model.assumed_free[node] =
                next_random(&seed) % 16 == 0;
        }
        for (uint64_t left = NODES + next_random(&seed) % (2 * (uint64_t)NODES); left--;) {
            size_t from = next_random(&seed) % NODES, to = next_random(&seed) % NODES;
            model.edge[from][to] = true;
            ftr_graph_link(&graph, from, to);
        }
        solve(&model);
        ftr_graph_reduce(&graph);
        cycles += ftr_graph_find_cycles(&graph);
        for (int node = 0; node < NODES; node++)
            expect_marks(&model, &graph, node);
        ftr_graph_free(&graph);
    }
    assert_true(cycles > 1000);
}

/* A search that recursed, or took quadratic time, would not get through this. */
static void a_million_ranks_queue_behind_two(void **state)
{
    (void)state;
    const size_t ranks = 1000000;
    struct ftr_graph graph = {0};
    for (size_t rank = 0; rank < ranks; rank++)
        ftr_graph_add(&graph, false);
    for (size_t rank = 0; rank < ranks; rank++)
        ftr_graph_link(&graph, rank, rank + 1 < ranks ? rank + 1 : rank - 1);
    ftr_graph_reduce(&graph);
    assert_int_equal(ftr_graph_find_cycles(&graph), 1);
    for (size_t rank = 0; rank < ranks; rank++)
        assert_int_equal(graph.nodes[rank].mark, rank < ranks - 2 ? 3 : 2);
    ftr_graph_free(&graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_graphs_agree_with_the_definitions),
        cmocka_unit_test(a_million_ranks_queue_behind_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

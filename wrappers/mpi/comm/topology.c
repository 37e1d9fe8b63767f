#include "mpi/comm/topology.h"

#include "mpi/arguments.h"
#include <stdlib.h>

static size_t neighbour_count(const struct ftr_mpi_topology *topology)
{
    return (size_t)topology->indegree + (size_t)topology->outdegree;
}

/* One spare element keeps every pointer into it valid for a process with no neighbours. */
static int *room_for_neighbours(const struct ftr_mpi_topology *topology)
{
    return calloc(neighbour_count(topology) + 1, sizeof(int));
}

static void learn_cartesian(struct ftr_mpi_topology *topology, MPI_Comm comm)
{
    PMPI(Cartdim_get)(comm, &topology->dimensions);
    int degree = topology->indegree = topology->outdegree = 2 * topology->dimensions;
    int *ranks = topology->neighbours = room_for_neighbours(topology);
    for (int i = 0; ranks && i < degree; i += 2) {
        PMPI(Cart_shift)(comm, i / 2, 1, &ranks[i], &ranks[i + 1]);
        ranks[degree + i] = ranks[i];
        ranks[degree + i + 1] = ranks[i + 1];
    }
}

static void learn_graph(struct ftr_mpi_topology *topology, MPI_Comm comm, int rank)
{
    int degree = topology->indegree = topology->outdegree = ftr_mpi_graph_degree(comm, rank);
    int *ranks = topology->neighbours = room_for_neighbours(topology);
    if (!ranks)
        return;
    PMPI(Graph_neighbors)(comm, rank, degree, ranks);
    memcpy(ranks + degree, ranks, (size_t)degree * sizeof *ranks);
}

static void learn_distributed(struct ftr_mpi_topology *topology, MPI_Comm comm)
{
    int in = 0, out = 0, weighted = 0;
    PMPI(Dist_graph_neighbors_count)(comm, &in, &out, &weighted);
    topology->indegree = in;
    topology->outdegree = out;
    topology->weighted = weighted;
    int *weights = room_for_neighbours(topology);
    int *ranks = topology->neighbours = weights ? room_for_neighbours(topology) : NULL;
    if (ranks) {
        int *in_weights = weighted ? weights : MPI_UNWEIGHTED;
        int *out_weights = weighted ? weights + in : MPI_UNWEIGHTED;
        PMPI(Dist_graph_neighbors)(comm, in, ranks, in_weights, out, ranks + in, out_weights);
    }
    free(weights);
}

struct ftr_mpi_topology ftr_mpi_topology_of(MPI_Comm comm, int kind, int rank)
{
    struct ftr_mpi_topology topology = {.present = true, .kind = kind};
    if (topology.kind == MPI_CART)
        learn_cartesian(&topology, comm);
    else if (topology.kind == MPI_GRAPH)
        learn_graph(&topology, comm, rank);
    else if (topology.kind == MPI_DIST_GRAPH)
        learn_distributed(&topology, comm);
    return topology;
}

struct ftr_mpi_topology ftr_mpi_topology_copy(const struct ftr_mpi_topology *topology)
{
    struct ftr_mpi_topology copy = *topology;
    if (topology->neighbours && (copy.neighbours = room_for_neighbours(topology)))
        memcpy(copy.neighbours, topology->neighbours, neighbour_count(topology) * sizeof(int));
    return copy;
}

void ftr_mpi_put_topology(struct ftr_thread *thread, const struct ftr_mpi_topology *topology)
{
    if (!topology->present)
        return;
    ftr_put_key_word(thread, "topology", &ftr_mpi_type_topology, (uint64_t)topology->kind);
    if (!topology->neighbours)
        return;
    const int *destinations = topology->neighbours + topology->indegree;
    ftr_put_key(thread, "sources");
    ftr_mpi_put_ints(thread, &ftr_mpi_type_rank,
                     FTR_MPI_INTS(topology->neighbours, topology->indegree));
    ftr_put_key(thread, "destinations");
    ftr_mpi_put_ints(thread, &ftr_mpi_type_rank, FTR_MPI_INTS(destinations, topology->outdegree));
}

int ftr_mpi_graph_edges(MPI_Comm comm)
{
    int nodes = 0, edges = 0;
    PMPI(Graphdims_get)(comm, &nodes, &edges);
    return edges;
}

int ftr_mpi_graph_degree(MPI_Comm comm, int rank)
{
    int degree = 0;
    PMPI(Graph_neighbors_count)(comm, rank, &degree);
    return degree;
}

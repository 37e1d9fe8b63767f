/* A communicator's topology, as far as it gives the lengths of arrays and the peers of calls. */
#pragma once

#include "mpi/library.h"
#include "record/encoding/values.h"

/* A zeroed struct is no topology. */
struct ftr_mpi_topology {
    bool present, weighted;
    int kind, dimensions, indegree, outdegree;
    int *neighbours; /* the sources, then the destinations; NULL if memory ran out */
};

struct ftr_mpi_topology ftr_mpi_topology_of(MPI_Comm comm, int kind, int rank);
struct ftr_mpi_topology ftr_mpi_topology_copy(const struct ftr_mpi_topology *topology);
void ftr_mpi_put_topology(struct ftr_thread *thread, const struct ftr_mpi_topology *topology);

/* Only for arguments that the program's own call has just proved valid. */
int ftr_mpi_graph_edges(MPI_Comm comm);
int ftr_mpi_graph_degree(MPI_Comm comm, int rank);

/* Communicators: their members, and an identity on which all of those agree. */
#pragma once

#include "mpi/comm/members.h"
#include "mpi/comm/topology.h"
#include "mpi/objects/handles.h"

struct ftr_mpi_comm {
    struct ftr_mpi_handle handle;
    int rank;
    int peers; /* the size of the group that messages go to; 0 while unknown */
    struct ftr_mpi_tally *_Atomic *_Atomic traffic; /* see traffic.h */
    uint64_t sequence;                              /* of its last collective call */
    uint64_t identity, parent;
    bool inter, copied, among_members;
    struct ftr_mpi_members members, remote;
    struct ftr_mpi_topology topology;
};

extern FTR_LOCAL struct ftr_mpi_kind ftr_mpi_kind_comm;

/* The identity is a hash of an origin and the members, since one call can make several
 * communicators. The usual origin is the parent's collective call of that number. */
void ftr_mpi_comm_derive(struct ftr_mpi_comm *comm, const struct ftr_mpi_comm *parent,
                         uint64_t sequence);

/* For a constructor that is not collective over one parent. The origin is then the seed, and how
 * many communicators these same members have made with it. */
void ftr_mpi_comm_among(struct ftr_mpi_comm *comm, uint64_t seed);
uint64_t ftr_mpi_hash_tag(const char *stringtag);

/* Takes the facts from the original, as the result of MPI_Comm_idup may not be asked yet. */
void ftr_mpi_comm_copy(struct ftr_mpi_comm *comm, const struct ftr_mpi_comm *original);

/* The topology is taken from the constructor, not asked for. Open MPI 5's MPI_Topo_test may give
 * that of the parent, and the queries for that kind of topology then crash. */
FTR_INLINE void ftr_mpi_comm_shaped(struct ftr_mpi_comm *comm, int kind)
{
    comm->topology = (struct ftr_mpi_topology){.present = true, .kind = kind};
}

/* What a window or a file keeps of its communicator, which may be freed first. */
struct ftr_mpi_comm_facts {
    uint64_t identity; /* of the window or file */
    uint64_t name;
    int rank;
    struct ftr_mpi_members members;
};

struct ftr_mpi_comm_facts ftr_mpi_comm_facts_of(const struct ftr_mpi_comm *comm, uint64_t sequence);
void ftr_mpi_put_comm_facts(struct ftr_thread *thread, const struct ftr_mpi_comm_facts *facts);

/* Lengths of arrays. Each is -1 if unknown, and the array is then not read. */

FTR_INLINE int ftr_mpi_peers(const struct ftr_mpi_comm *comm)
{
    return comm->handle.known ? comm->peers : -1;
}

FTR_INLINE int ftr_mpi_own_size(const struct ftr_mpi_comm *comm)
{
    return comm->handle.known ? comm->members.size : -1;
}

FTR_INLINE int ftr_mpi_dimensions(const struct ftr_mpi_comm *comm)
{
    bool cartesian = comm->topology.present && comm->topology.kind == MPI_CART;
    return cartesian ? comm->topology.dimensions : -1;
}

FTR_INLINE int ftr_mpi_indegree(const struct ftr_mpi_comm *comm)
{
    return comm->topology.present ? comm->topology.indegree : -1;
}

FTR_INLINE int ftr_mpi_outdegree(const struct ftr_mpi_comm *comm)
{
    return comm->topology.present ? comm->topology.outdegree : -1;
}

/* The two sides of a rooted collective. Within one group the root is a leaf as well. */

FTR_INLINE bool ftr_mpi_is_root(const struct ftr_mpi_comm *comm, int root)
{
    return comm->handle.known && root == (comm->inter ? MPI_ROOT : comm->rank);
}

FTR_INLINE bool ftr_mpi_is_leaf(const struct ftr_mpi_comm *comm, int root)
{
    return !comm->inter || root >= 0;
}

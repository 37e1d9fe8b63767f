/* Collectives on 3 ranks. What is not significant on a rank would crash whoever read it. */
#include <mpi.h>
#include <stdint.h>

static int *const unreadable = (int *)(uintptr_t)64;
static int rank, in[64], out[64];
static const int counts[] = {1, 2, 3}, displs[] = {0, 4, 8};

static void within_a_group(void)
{
    MPI_Comm world = MPI_COMM_WORLD;
    MPI_Bcast(in, 5, MPI_INT, 1, world);
    if (rank == 2)
        MPI_Gatherv(MPI_IN_PLACE, 99, MPI_DATATYPE_NULL, out, counts, displs, MPI_INT, 2, world);
    else
        MPI_Gatherv(in, rank + 1, MPI_INT, unreadable, unreadable, unreadable, MPI_INT, 2, world);
    MPI_Allreduce(MPI_IN_PLACE, out, 4, MPI_INT, MPI_MAX, world);
    MPI_Reduce_scatter(in, out, counts, MPI_INT, MPI_SUM, world);

    const int ones[] = {1, 1, 1}, offsets[] = {0, 8, 16};
    const MPI_Datatype types[] = {MPI_CHAR, MPI_INT, MPI_DOUBLE};
    const MPI_Datatype own[] = {types[rank], types[rank], types[rank]};
    MPI_Alltoallw(in, ones, offsets, types, out, ones, offsets, own, world);

    MPI_Request request;
    MPI_Iallgather(in, 2, MPI_INT, out, 2, MPI_INT, world, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

/* Rank 1 against ranks 0 and 2. */
static void between_groups(void)
{
    MPI_Comm side, bridge;
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, -rank, &side);
    MPI_Intercomm_create(side, 0, MPI_COMM_WORLD, rank % 2 ? 2 : 1, 5, &bridge);
    if (rank == 1)
        MPI_Scatterv(unreadable, unreadable, unreadable, MPI_INT, out, 1, MPI_INT, 0, bridge);
    else if (rank == 2)
        MPI_Scatterv(in, counts, displs, MPI_INT, unreadable, 0, MPI_INT, MPI_ROOT, bridge);
    else
        MPI_Scatterv(in, unreadable, unreadable, MPI_INT, out, 0, MPI_INT, MPI_PROC_NULL, bridge);
    MPI_Comm_free(&bridge);
    MPI_Comm_free(&side);
}

static void among_neighbours(void)
{
    MPI_Comm line, ring;
    const int size = 3, open = 0, twos[] = {2, 2};
    int dims[4], periods[4], coords[4];
    MPI_Cart_create(MPI_COMM_WORLD, 1, &size, &open, 0, &line);
    MPI_Cart_get(line, 4, dims, periods, coords);
    MPI_Neighbor_alltoallv(in, twos, displs, MPI_INT, out, twos, displs, MPI_INT, line);
    MPI_Comm_free(&line);

    const int before = (rank + 2) % 3, after = (rank + 1) % 3;
    int *volatile unweighted = MPI_UNWEIGHTED;
    MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, 1, &before, unweighted, 1, &after, unweighted,
                                   MPI_INFO_NULL, 0, &ring);
    MPI_Neighbor_allgather(in, 3, MPI_INT, out, 3, MPI_INT, ring);
    MPI_Comm_free(&ring);
}

int main(void)
{
    MPI_Init(0, 0);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    within_a_group();
    between_groups();
    among_neighbours();
    return MPI_Finalize();
}

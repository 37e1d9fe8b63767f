/* A halo exchange along a line of ranks, with a bug that hangs it: rank 1 mixes up its tags. */
#include <mpi.h>

enum {
    LEFTWARD = 7,
    RIGHTWARD = 8
};

static void exchange(MPI_Comm halo, double cell, double *right_halo)
{
    int rank, size;
    MPI_Comm_rank(halo, &rank);
    MPI_Comm_size(halo, &size);

    if (rank > 0)
        MPI_Send(&cell, 1, MPI_DOUBLE, rank - 1, rank == 1 ? RIGHTWARD : LEFTWARD, halo);
    if (rank < size - 1)
        MPI_Recv(right_halo, 1, MPI_DOUBLE, rank + 1, LEFTWARD, halo, MPI_STATUS_IGNORE);
}

int main(int argc, char **argv)
{
    MPI_Comm halo;
    double right_halo = 0;

    MPI_Init(&argc, &argv);
    MPI_Comm_dup(MPI_COMM_WORLD, &halo);
    MPI_Comm_set_name(halo, "halo");

    exchange(halo, 1.0, &right_halo);
    MPI_Barrier(MPI_COMM_WORLD);

    MPI_Comm_free(&halo);
    MPI_Finalize();
    return 0;
}

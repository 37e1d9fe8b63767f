/* Rank 1 fails in the way that the argument names, while rank 0 waits for it. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void fail(const char *way)
{
    int value = 0, *volatile nowhere = NULL;
    if (strcmp(way, "crash") == 0)
        *nowhere = 1; /* crashes; NOLINT(clang-analyzer-core.NullDereference) */
    if (strcmp(way, "abort") == 0)
        MPI_Abort(MPI_COMM_WORLD, 7); /* aborts */
    if (strcmp(way, "error") == 0)
        MPI_Send(&value, 1, MPI_INT, 99, 0, MPI_COMM_WORLD); /* errs */
    if (strcmp(way, "exit") == 0)
        exit(3); /* exits */
    if (strcmp(way, "hang") == 0)
        MPI_Recv(&value, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); /* hangs */
    if (strcmp(way, "sleep") == 0)
        sleep(600); /* sleeps */
}

int main(int argc, char **argv)
{
    int rank, value = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD); /* meets */
    if (rank == 1)
        fail(argv[1]);
    MPI_Barrier(MPI_COMM_WORLD); /* waits */
    MPI_Finalize();
    if (rank == 1 && strcmp(argv[1], "status") == 0)
        exit(1); /* gives up */
    return 0;
}

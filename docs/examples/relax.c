/* Each rank works on its cells, and then all agree on a residual. With EXTRA_CELLS=N, rank 1 gets
 * that many more. A sleep of a millisecond stands for the work on a cell. */
#include <mpi.h>
#include <stdlib.h>
#include <unistd.h>

static void relax(int cells)
{
    double residual = 1.0 / cells;
    usleep(1000 * cells);
    MPI_Allreduce(MPI_IN_PLACE, &residual, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    const char *extra = rank == 1 ? getenv("EXTRA_CELLS") : NULL;
    for (int step = 0; step < 10; step++)
        relax(10 + (extra ? (int)strtol(extra, NULL, 10) : 0));
    MPI_Finalize();
    return 0;
}

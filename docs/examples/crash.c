/* The last rank writes through a null pointer, while the others wait for it. */
#include <mpi.h>
#include <stddef.h>

static void fill(double *cells)
{
    cells[0] = 1.0;
}

int main(int argc, char **argv)
{
    int rank, size;
    double cell;

    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    fill(rank < size - 1 ? &cell : NULL);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return 0;
}

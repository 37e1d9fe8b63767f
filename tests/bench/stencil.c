/* A correct program for runs of many ranks: halo exchanges and reductions, on a copy of the world
 * and on the world itself. Given a number of steps, it ends in a deadlock after them: ranks 0 and 1
 * wait for each other, and the rest queue behind them. */
#include <mpi.h>
#include <stdlib.h>

enum {
    STEPS = 100
};

int main(int argc, char **argv)
{
    MPI_Comm line;
    int rank, size;
    double cells[4] = {0}, residual;

    MPI_Init(&argc, &argv);
    MPI_Comm_dup(MPI_COMM_WORLD, &line);
    MPI_Comm_rank(line, &rank);
    MPI_Comm_size(line, &size);
    int left = (rank + size - 1) % size, right = (rank + 1) % size;

    for (int step = 0, steps = argc > 1 ? atoi(argv[1]) : STEPS; step < steps; step++) {
        MPI_Request requests[4];
        MPI_Irecv(&cells[0], 1, MPI_DOUBLE, left, 2 * step, line, &requests[0]);
        MPI_Irecv(&cells[3], 1, MPI_DOUBLE, right, 2 * step + 1, line, &requests[1]);
        MPI_Isend(&cells[2], 1, MPI_DOUBLE, right, 2 * step, line, &requests[2]);
        MPI_Isend(&cells[1], 1, MPI_DOUBLE, left, 2 * step + 1, line, &requests[3]);
        MPI_Waitall(4, requests, MPI_STATUSES_IGNORE);
        MPI_Allreduce(&cells[1], &residual, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    }

    if (argc > 1)
        MPI_Recv(cells, 1, MPI_DOUBLE, rank ? left : 1, 0, line, MPI_STATUS_IGNORE);
    MPI_Comm_free(&line);
    MPI_Finalize();
    return 0;
}

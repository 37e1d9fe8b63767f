/* On 2 ranks: the least that tool.c can watch. */
#include <mpi.h>
#include <stddef.h>

int main(void)
{
    int rank, data[2] = {0};
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0)
        MPI_Send(data, 2, MPI_INT, 1, 0, MPI_COMM_WORLD);
    else
        MPI_Recv(data, 2, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return 0;
}

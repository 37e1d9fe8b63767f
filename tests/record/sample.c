/* The program of the newest sample run. It folds a query and passes a long array of requests, and
 * then hangs: rank 1 sends its last message with a wrong tag. */
#include <mpi.h>

enum {
    COUNT = 70,
    WRONG_TAG = 1000
};

int main(int argc, char **argv)
{
    int rank, index, data[COUNT];
    MPI_Request requests[COUNT];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int i = 0; i < 1000; i++)
        MPI_Wtime();
    for (int tag = 0; tag < COUNT; tag++)
        if (rank == 0)
            MPI_Irecv(&data[tag], 1, MPI_INT, 1, tag, MPI_COMM_WORLD, &requests[tag]);
        else
            MPI_Send(&tag, 1, MPI_INT, 0, tag < COUNT - 1 ? tag : WRONG_TAG, MPI_COMM_WORLD);
    for (int i = 0; rank == 0 && i < COUNT; i++)
        MPI_Waitany(COUNT, requests, &index, MPI_STATUS_IGNORE);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return 0;
}

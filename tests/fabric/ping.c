/* Rank 0 sends rank 1 a short and a long message. */
#include <mpi.h>

enum {
    LONG = 100000
};

int main(int argc, char **argv)
{
    static int data[LONG];
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int count = 1; count <= LONG; count += LONG - 1) {
        if (rank == 0)
            MPI_Send(data, count, MPI_INT, 1, 0, MPI_COMM_WORLD);
        else
            MPI_Recv(data, count, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    return MPI_Finalize();
}

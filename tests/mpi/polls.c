/* One line tests first one request, then another, until rank 1's late message completes that. */
#include <mpi.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    int rank, words[2] = {0}, index, done = 0;
    MPI_Request requests[2];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0) {
        for (int tag = 0; tag < 2; tag++)
            MPI_Irecv(&words[tag], 1, MPI_INT, 1, tag, MPI_COMM_WORLD, &requests[tag]);
        for (int turn = 0; !done; turn++) {
            MPI_Request tested = requests[turn >= 50];
            MPI_Testany(1, &tested, &index, &done, MPI_STATUS_IGNORE);
            if (turn == 119)
                MPI_Send(words, 0, MPI_INT, 1, 0, MPI_COMM_WORLD);
        }
        MPI_Send(words, 0, MPI_INT, 1, 0, MPI_COMM_WORLD);
        MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
    } else {
        for (int tag = 1; tag >= 0; tag--) {
            MPI_Recv(words, 0, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
            usleep(50000);
            MPI_Send(words, 1, MPI_INT, 0, tag, MPI_COMM_WORLD);
        }
    }
    return MPI_Finalize();
}

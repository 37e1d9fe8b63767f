/* Rank 0 polls in a tight loop and pauses in the middle of it, while its message arrives. It prints
 * how many polls it made. The argument is the pause in milliseconds. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    BEFORE_PAUSE = 500000
};

static void pause_for_message(long milliseconds)
{
    fclose(fopen("paused", "w"));
    usleep(milliseconds * 1000);
}

int main(int argc, char **argv)
{
    int rank, data = 0, found = 0, polls = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0) {
        MPI_Request request;
        MPI_Irecv(&data, 1, MPI_INT, 1, 0, MPI_COMM_WORLD, &request);
        while (!found) {
            MPI_Test(&request, &found, MPI_STATUS_IGNORE);
            if (++polls == BEFORE_PAUSE)
                pause_for_message(strtol(argv[1], NULL, 10));
        }
        printf("%d\n", polls);
    } else {
        while (access("paused", F_OK) != 0)
            usleep(2000);
        MPI_Send(&data, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
    }
    MPI_Finalize();
    return 0;
}

/* Rank 0 polls in a tight loop and pauses in the middle of it, while its message arrives. It prints
 * how many polls it made. */
#include <mpi.h>
#include <stdio.h>
#include <unistd.h>

enum {
    BEFORE_PAUSE = 5000,
    PAUSE_SECONDS = 2
};

static void pause_for_message(void)
{
    fclose(fopen("paused", "w"));
    sleep(PAUSE_SECONDS);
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
                pause_for_message();
        }
        printf("%d\n", polls);
    } else {
        while (access("paused", F_OK) != 0)
            usleep(10000);
        MPI_Send(&data, 1, MPI_INT, 0, 0, MPI_COMM_WORLD);
    }
    MPI_Finalize();
    return 0;
}

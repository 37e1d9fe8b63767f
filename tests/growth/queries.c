/* queries COUNT: loops on local queries, alone, around a poll and between sends. */
#include <mpi.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    int count = atoi(argv[1]), rank, found;
    double last = 0;
    MPI_Init(&argc, &argv);
    for (int i = 0; i < count; i++) {
        double now = MPI_Wtime(); /* alone */
        if (now < last)
            return 3;
        last = now;
    }
    MPI_Barrier(MPI_COMM_WORLD);
    for (int i = 0; i < count; i++) {
        MPI_Wtime(); /* polling */
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
    }
    for (int i = 0; i < 100; i++) {
        MPI_Send(NULL, 0, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD);
        MPI_Wtime(); /* working */
    }
    MPI_Finalize();
    return 0;
}

/* Rank 1 takes a task and waits for the next without answering. Rank 2 was rightly dismissed.
 * @hangs @ranks 3
 * @expect error deadlock 0 1 2
 * @never went on to finalize */
#include "../case.h"

int main(int argc, char **argv)
{
    int value = 0;
    start(argc, argv);
    if (rank == 0) {
        MPI_Recv(&value, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
        MPI_Send(&value, 1, MPI_INT, 1, 0, WORLD);
    } else if (rank == 1) {
        if (!faulty)
            MPI_Send(&value, 1, MPI_INT, 0, 0, WORLD);
        MPI_Recv(&value, 1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
    }
    return MPI_Finalize(); /* @site */
}

/* The receiver's loop stops one message short.
 * @expect error unmatched-message 0 1
 * @says with tag 4 to rank 1 */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int value = 0;
    for (int step = 0; step < 5; step++) {
        if (rank == 0)
            MPI_Send(&value, 1, MPI_INT, 1, step, WORLD); /* @site */
        else if (step < 4 || !faulty)
            MPI_Recv(&value, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, MPI_STATUS_IGNORE);
    }
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

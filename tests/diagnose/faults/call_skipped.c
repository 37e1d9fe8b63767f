/* Rank 0 leaves a function early, and so skips a broadcast.
 * @expect error collective-mismatch 0 1
 * @says collective number 3 on MPI_COMM_WORLD
 * @says rank 0: MPI_Allreduce
 * @says rank 1: MPI_Bcast
 * @hangs */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int value = 1, sum;
    for (int step = 0; step < 2; step++) {
        if (!(faulty && rank == 0 && step == 1))
            MPI_Bcast(&value, 1, MPI_INT, 0, WORLD);             /* @site */
        MPI_Allreduce(&value, &sum, 1, MPI_INT, MPI_SUM, WORLD); /* @site */
    }
    return MPI_Finalize();
}

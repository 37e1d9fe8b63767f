/* Rank 1 tries to take a broadcast with a plain receive.
 * @optimised
 * @hangs
 * @expect error deadlock 0 1
 * @says likely cause: rank 1 meets rank 0's MPI_Bcast .* with MPI_Recv
 * @never without sending */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int values[4] = {0};
    if (faulty && rank == 1)
        MPI_Recv(values, 4, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
    else
        MPI_Bcast(values, 4, MPI_INT, 0, WORLD); /* @site */
    MPI_Finalize();                              /* @site? */
    return 0;
}

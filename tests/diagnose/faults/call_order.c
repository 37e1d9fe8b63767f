/* One rank of three starts two collectives in the other order.
 * @ranks 3
 * @expect error collective-mismatch 2
 * @says ranks 0 and 1: MPI_Ibarrier
 * @never number 2
 * @hangs */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int value = 0;
    MPI_Request requests[2];
    bool swapped = faulty && rank == 2;
    if (!swapped)
        MPI_Ibarrier(WORLD, &requests[0]);                  /* @site */
    MPI_Ibcast(&value, 1, MPI_INT, 0, WORLD, &requests[1]); /* @site */
    if (swapped)
        MPI_Ibarrier(WORLD, &requests[0]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    return MPI_Finalize();
}

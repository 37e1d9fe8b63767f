/* Two reductions under way write to one result. They may read the same input.
 * @expect warning buffer-overlap 0 1 */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int results[2];
    MPI_Request requests[2];
    MPI_Iallreduce(&rank, results, 1, MPI_INT, MPI_MIN, WORLD, &requests[0]);           /* @site */
    MPI_Iallreduce(&rank, results + !faulty, 1, MPI_INT, MPI_MAX, WORLD, &requests[1]); /* @site */
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    return MPI_Finalize();
}

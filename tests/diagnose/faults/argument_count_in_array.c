/* A negative displacement is allowed. A negative count is not, and its place in the array is named.
 * @expect error mpi-error 0
 * @says recvcounts\[1\] = -2, but a count must be 0 or more
 * @on openmpi */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int all[4], counts[] = {1, faulty ? -2 : 1}, displs[] = {0, -1};
    MPI_Gatherv(&rank, 1, MPI_INT, all + 2, counts, displs, MPI_INT, 0, WORLD); /* @site */
    return MPI_Finalize();
}

/* A tag is made from a cell's number, and passes MPI_TAG_UB. Open MPI takes any int.
 * @on mpich
 * @expect error mpi-error 0
 * @says with tag \d+, but tags run from 0 to MPI_TAG_UB, which is \d+ */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int *bound, found, value = 0;
    MPI_Comm_get_attr(WORLD, MPI_TAG_UB, &bound, &found);
    if (rank == 0)
        MPI_Send(&value, 1, MPI_INT, 1, *bound + faulty, WORLD); /* @site */
    else
        MPI_Recv(&value, 1, MPI_INT, 0, MPI_ANY_TAG, WORLD, MPI_STATUS_IGNORE); /* @site? */
    return MPI_Finalize();
}

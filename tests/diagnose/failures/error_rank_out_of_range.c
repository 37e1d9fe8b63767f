/* The last rank sends to a neighbour that does not exist.
 * @ranks 3
 * @expect error mpi-error 2
 * @says MPI_Send at \S+ failed with MPI_ERR_RANK on rank 2 */
#include "../case.h"

int main(int argc, char **argv)
{
    int value = 0;
    start(argc, argv);
    int next = rank + 1 < size || faulty ? rank + 1 : MPI_PROC_NULL;
    if (rank > 0)
        MPI_Recv(&value, 1, MPI_INT, rank - 1, 0, WORLD, MPI_STATUS_IGNORE);
    MPI_Send(&value, 1, MPI_INT, next, 0, WORLD); /* @site */
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

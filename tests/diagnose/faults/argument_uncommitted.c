/* A datatype is used with no commit.
 * @optimised
 * @expect error mpi-error 0
 * @says with the datatype from MPI_Type_contiguous at argument_uncommitted.c:\d+, which is not */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int data[2] = {0};
    MPI_Datatype pair;
    MPI_Type_contiguous(2, MPI_INT, &pair); /* @site? */
    if (!faulty)
        MPI_Type_commit(&pair);
    if (rank == 0)
        MPI_Send(data, 1, pair, 1, 0, WORLD); /* @site */
    else
        MPI_Recv(data, 2, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE); /* @site? */
    MPI_Type_free(&pair);
    return MPI_Finalize();
}

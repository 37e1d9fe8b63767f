/* A send fails and returns its error, which nobody reads. The receiver then waits for ever.
 * @hangs
 * @expect error mpi-error 1
 * @also error deadlock
 * @says failed with MPI_ERR_TYPE
 * @says returned to the program, which failed or hung soon after */
#include "../case.h"

int main(int argc, char **argv)
{
    int values[2] = {0};
    MPI_Datatype pair;
    start(argc, argv);
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
    MPI_Type_contiguous(2, MPI_INT, &pair);
    if (!faulty)
        MPI_Type_commit(&pair);
    if (rank == 1)
        MPI_Send(values, 1, pair, 0, 0, WORLD); /* @site */
    else
        MPI_Recv(values, 2, MPI_INT, 1, 0, WORLD, MPI_STATUS_IGNORE);
    MPI_Barrier(WORLD);
    MPI_Type_free(&pair);
    return MPI_Finalize();
}

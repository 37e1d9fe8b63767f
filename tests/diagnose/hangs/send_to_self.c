/* A rank sends to itself synchronously before it receives.
 * @hangs
 * @expect error deadlock 1
 * @says deadlock: rank 1 waits for itself
 * @says rank 0 only waits for it, in MPI_Finalize */
#include "../case.h"

int main(int argc, char **argv)
{
    int value;
    MPI_Request request = MPI_REQUEST_NULL;
    start(argc, argv);
    if (rank == 1 && !faulty)
        MPI_Irecv(&value, 1, MPI_INT, rank, 0, WORLD, &request);
    if (rank == 1)
        MPI_Ssend(&size, 1, MPI_INT, rank, 0, WORLD); /* @site */
    if (rank == 1 && !faulty)
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    return MPI_Finalize();
}

/* A ready send comes before its receive is posted.
 * @expect warning mpi-error 0 1
 * @says ready send before */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int value = 0;
    MPI_Request request = MPI_REQUEST_NULL;
    if (rank == 0 && faulty)
        MPI_Rsend(&value, 1, MPI_INT, 1, 0, WORLD); /* @site */
    MPI_Barrier(WORLD);
    usleep(20000);
    if (rank == 1)
        MPI_Irecv(&value, 1, MPI_INT, 0, 0, WORLD, &request); /* @site */
    MPI_Barrier(WORLD);
    if (rank == 0 && !faulty)
        MPI_Rsend(&value, 1, MPI_INT, 1, 0, WORLD);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    return MPI_Finalize();
}

/* A copy of a communicator's handle is used after the free, while a receive still holds it.
 * @optimised
 * @ranks 1
 * @expect error mpi-error 0
 * @says with comm comm1, which MPI_Comm_free at freed_communicator.c:\d+ had freed */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int out = 0, in;
    MPI_Comm comm;
    MPI_Request request;
    MPI_Comm_dup(WORLD, &comm);
    MPI_Comm copy = comm;
    MPI_Irecv(&in, 1, MPI_INT, 0, 0, comm, &request);
    if (faulty)
        MPI_Comm_free(&comm);
    MPI_Send(&out, 1, MPI_INT, 0, 0, copy); /* @site */
    if (!faulty)
        MPI_Comm_free(&comm);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    return MPI_Finalize();
}

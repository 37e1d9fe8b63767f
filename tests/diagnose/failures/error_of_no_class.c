/* A fatal error of the class by which MPI also reports lost peers. Nobody was lost here.
 * @ranks 3
 * @expect error mpi-error 1
 * @never from outside|without warning */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    if (rank != 1)
        MPI_Ssend(NULL, 0, MPI_INT, 1, 0, WORLD);
    for (int peer = 0; rank == 1 && peer < size; peer += 2)
        MPI_Probe(peer, 0, WORLD, MPI_STATUS_IGNORE);
    if (faulty && rank == 1)
        MPI_Comm_call_errhandler(WORLD, MPI_ERR_OTHER); /* @site */
    for (int peer = 0; rank == 1 && peer < size; peer += 2)
        MPI_Recv(NULL, 0, MPI_INT, peer, 0, WORLD, MPI_STATUS_IGNORE);
    return MPI_Finalize();
}

/* A message is sent before a barrier and received after it. MPI_Bsend makes that safe.
 * @expect warning deadlock 0 1
 * @says rank 1 would wait in MPI_Barrier */
#include "../case.h"

int main(int argc, char **argv)
{
    static char buffer[1024 + MPI_BSEND_OVERHEAD];
    int value = 0;
    start(argc, argv);
    MPI_Buffer_attach(buffer, sizeof buffer);
    if (rank == 0 && faulty)
        MPI_Send(&value, 1, MPI_INT, 1, 0, WORLD); /* @site */
    else if (rank == 0)
        MPI_Bsend(&value, 1, MPI_INT, 1, 0, WORLD);
    MPI_Barrier(WORLD); /* @site */
    if (rank == 1)
        MPI_Recv(&value, 1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
    return MPI_Finalize();
}

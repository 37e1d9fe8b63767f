/* A rank waits for one that has finalized and exited, which Open MPI allows with this setting.
 * @hangs @on openmpi
 * @env OMPI_MCA_async_mpi_finalize=1
 * @expect error deadlock 0 1
 * @says rank 1 has finished MPI_Finalize
 * @says rank 1 went on to finalize without sending that message */
#include "../case.h"

int main(int argc, char **argv)
{
    int value = 0;
    start(argc, argv);
    if (rank == 0)
        MPI_Recv(&value, 1, MPI_INT, 1, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
    else if (!faulty)
        MPI_Ssend(&value, 1, MPI_INT, 0, 0, WORLD);
    return MPI_Finalize(); /* @site */
}

/* With its checks switched off, Open MPI crashes on a null buffer.
 * @on openmpi
 * @env OMPI_MCA_mpi_param_check=0 CASE_HISTORY=0
 * @expect error mpi-error 0
 * @says a null pointer as buf
 * @also error crash */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int value = 0;
    if (rank == 0)
        MPI_Send(faulty ? NULL : &value, 1, MPI_INT, 1, 0, WORLD); /* @site */
    else
        MPI_Recv(&value, 1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
    MPI_Bcast(NULL, 0, MPI_INT, 0, WORLD);
    return MPI_Finalize();
}

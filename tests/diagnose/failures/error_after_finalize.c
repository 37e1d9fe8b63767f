/* A call comes after MPI_Finalize.
 * @expect error mpi-error 1
 * @says called MPI_Barrier at \S+ after MPI_Finalize */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    MPI_Finalize(); /* @site */
    if (faulty && rank == 1)
        MPI_Barrier(WORLD); /* @site */
    return 0;
}

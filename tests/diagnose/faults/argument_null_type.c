/* No rule covers this argument, so the finding shows them all.
 * @ranks 1
 * @expect error mpi-error 0
 * @says called MPI_Send with \{.*count: 1, datatype: MPI_DATATYPE_NULL, dest: MPI_PROC_NULL */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    MPI_Send(&rank, 1, faulty ? MPI_DATATYPE_NULL : MPI_INT, MPI_PROC_NULL, 0, WORLD); /* @site */
    return MPI_Finalize();
}

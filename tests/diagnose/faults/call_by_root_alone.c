/* A broadcast lies in a branch that only its root takes. The others were right to go on.
 * @ranks 3 @on openmpi
 * @expect error collective-mismatch 0
 * @says ranks 1 and 2: went on to MPI_Finalize */
#include "../case.h"

int main(int argc, char **argv)
{
    int value = 0;
    start(argc, argv);
    if (!faulty || rank == 0)
        MPI_Bcast(&value, 1, MPI_INT, 0, WORLD); /* @site */
    return MPI_Finalize();
}

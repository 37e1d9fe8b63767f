/* Each rank takes itself for the root.
 * @expect error collective-mismatch 0 1
 * @says rank 1: root 1, in MPI_Bcast */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int value = 0;
    MPI_Bcast(&value, 1, MPI_INT, faulty ? rank : 0, WORLD); /* @site */
    return MPI_Finalize();
}

/* Only the root calls a broadcast, which returns all the same.
 * @expect error collective-mismatch 1
 * @says rank 1: went on to MPI_Finalize */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int value = 0;
    if (rank == 0 || !faulty)
        MPI_Bcast(&value, 1, MPI_INT, 0, WORLD); /* @site */
    return MPI_Finalize();
}

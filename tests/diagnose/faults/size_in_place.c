/* The arrays of an all-gather in place differ between the ranks.
 * @expect error collective-mismatch 0 1
 * @says rank 1 sends 8 bytes */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int all[8] = {0}, at[] = {0, 4}, counts[] = {1, faulty && rank == 0 ? 3 : 2};
    MPI_Datatype none = MPI_DATATYPE_NULL;
    MPI_Allgatherv(MPI_IN_PLACE, 0, none, all, counts, at, MPI_INT, WORLD); /* @site */
    return MPI_Finalize();
}

/* A reduction is given a buffer that is not mapped.
 * @expect error crash 0
 * @says it was inside MPI_Reduce_local */
#include "../case.h"

int main(int argc, char **argv)
{
    int in = 1, out = 2;
    start(argc, argv);
    int *target = faulty && rank == 0 ? (int *)64 : &out;
    MPI_Reduce_local(&in, target, 1, MPI_INT, MPI_SUM); /* @site */
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

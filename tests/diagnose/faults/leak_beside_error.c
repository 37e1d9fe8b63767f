/* One communicator that was not freed has no bearing on the lost message.
 * @expect error unmatched-message 0 1
 * @never never freed */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    MPI_Comm own;
    MPI_Comm_dup(WORLD, &own);
    if (rank == 0 && faulty)
        MPI_Send(&rank, 1, MPI_INT, 1, 0, WORLD); /* @site */
    MPI_Barrier(own);
    return MPI_Finalize(); /* @site? */
}

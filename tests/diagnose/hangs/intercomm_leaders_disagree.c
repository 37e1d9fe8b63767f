/* The leaders of two groups use different tags to make an intercommunicator.
 * @hangs @ranks 3
 * @expect error deadlock 0 1
 * @says for rank 1 to lead the other group
 * @never likely cause
 * @says rank 2 only waits */
#include "../case.h"

int main(int argc, char **argv)
{
    MPI_Comm side, bridge;
    start(argc, argv);
    MPI_Comm_split(WORLD, rank > 0, 0, &side);
    MPI_Intercomm_create(side, 0, WORLD, rank == 0, faulty && rank, &bridge); /* @site */
    MPI_Comm_free(&bridge);
    MPI_Comm_free(&side);
    return MPI_Finalize();
}

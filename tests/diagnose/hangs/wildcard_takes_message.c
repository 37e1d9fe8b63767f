/* A receive from any source, meant for rank 2's message, takes the one that comes first.
 * @hangs @ranks 3
 * @expect error wildcard-race 0
 * @also error deadlock
 * @says likely cause: rank 0 took the last message with tag 4 from rank 1 earlier, by MPI_ANY_SOU
 * @says and tag 4 from rank 2 unreceived
 * @never without sending */
#include "../case.h"

int main(int argc, char **argv)
{
    int value = 0;
    start(argc, argv);
    int first = faulty ? MPI_ANY_SOURCE : 2, early = faulty ? 1 : 2;
    if (rank == 0)
        MPI_Recv(&value, 1, MPI_INT, first, 4, WORLD, MPI_STATUS_IGNORE); /* @site */
    if (rank == early)
        MPI_Send(&value, 1, MPI_INT, 0, 4, WORLD);
    MPI_Barrier(WORLD);
    if (rank == 0)
        MPI_Recv(&value, 1, MPI_INT, 1, 4, WORLD, MPI_STATUS_IGNORE); /* @site */
    else if (rank != early)
        MPI_Send(&value, 1, MPI_INT, 0, 4, WORLD); /* @site */
    return MPI_Finalize();
}

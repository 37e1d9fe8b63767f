/* One rank returns 0 from main too early, and its peer waits for its message.
 * @expect error early-exit 0
 * @says exited with status 0 without calling MPI_Finalize
 * @never deadlock */
#include "../case.h"

int main(int argc, char **argv)
{
    int value = 0;
    start(argc, argv);
    MPI_Barrier(WORLD); /* @site */
    if (faulty && rank == 0)
        return 0;
    if (rank == 0)
        MPI_Send(&value, 1, MPI_INT, 1, 0, WORLD);
    else
        MPI_Recv(&value, 1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
    return MPI_Finalize();
}

/* The window is freed with a put that no fence has completed.
 * @expect error rma-sync 0
 * @says no fence completed it */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int *memory;
    MPI_Win win;
    MPI_Win_allocate(4 * sizeof(int), sizeof(int), MPI_INFO_NULL, WORLD, &memory, &win);
    MPI_Win_fence(0, win);
    if (rank == 0)
        MPI_Put(&rank, 1, MPI_INT, 1, 0, 1, MPI_INT, win); /* @site */
    if (!faulty)
        MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
    MPI_Win_free(&win); /* @site */
    return MPI_Finalize();
}

/* A lock is still held when the window is freed.
 * @expect error rma-sync 0
 * @says left an epoch open */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int *memory;
    MPI_Win win;
    MPI_Win_allocate(4 * sizeof(int), sizeof(int), MPI_INFO_NULL, WORLD, &memory, &win);
    if (rank == 0) {
        MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, win); /* @site */
        MPI_Put(&rank, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
        if (!faulty)
            MPI_Win_unlock(1, win);
    }
    MPI_Win_free(&win); /* @site */
    return MPI_Finalize();
}

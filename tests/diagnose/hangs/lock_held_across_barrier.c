/* A rank keeps its own window locked while it waits for one that wants the lock.
 * @hangs
 * @expect error deadlock 0 1
 * @says for the lock on the window of rank 0 */
#include "../case.h"

int main(int argc, char **argv)
{
    int *cell;
    MPI_Win win;
    start(argc, argv);
    MPI_Win_allocate(sizeof *cell, 1, MPI_INFO_NULL, WORLD, &cell, &win);
    if (rank == 0)
        MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, win);
    MPI_Barrier(WORLD);
    if (rank == 1) {
        MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, win);          /* @site? */
        MPI_Put(&rank, 1, MPI_INT, 0, 0, 1, MPI_INT, win); /* @site? */
    }
    if (rank == 1 || !faulty)
        MPI_Win_unlock(0, win); /* @site? */
    MPI_Barrier(WORLD);         /* @site */
    MPI_Win_free(&win);
    return MPI_Finalize();
}

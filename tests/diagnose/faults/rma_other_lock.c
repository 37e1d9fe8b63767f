/* A rank locks its own part of the window, and reads from another.
 * @expect error rma-sync 1
 * @says its open epoch began with MPI_Win_lock */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int *memory;
    MPI_Win win;
    MPI_Win_allocate(4 * sizeof(int), sizeof(int), MPI_INFO_NULL, WORLD, &memory, &win);
    int got, locked = faulty ? 1 : 0;
    if (rank == 1) {
        MPI_Win_lock(MPI_LOCK_SHARED, locked, 0, win);    /* @site */
        MPI_Get(&got, 1, MPI_INT, 0, 0, 1, MPI_INT, win); /* @site */
        MPI_Win_unlock(locked, win);
    }
    MPI_Win_free(&win);
    return MPI_Finalize();
}

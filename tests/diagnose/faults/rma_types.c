/* A get reads integers into floats.
 * @expect error type-mismatch 0 1 */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int *memory;
    MPI_Win win;
    MPI_Win_allocate(4 * sizeof(int), sizeof(int), MPI_INFO_NULL, WORLD, &memory, &win);
    _Alignas(int) char got[sizeof(int)]; /* has no type that could be at fault too */
    MPI_Win_lock_all(0, win);
    MPI_Get(got, 1, faulty ? MPI_FLOAT : MPI_INT, 1 - rank, 0, 1, MPI_INT, win); /* @site */
    MPI_Win_unlock_all(win);
    MPI_Win_free(&win);
    return MPI_Finalize();
}

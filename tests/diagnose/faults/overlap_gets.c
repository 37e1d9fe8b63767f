/* Two gets in one epoch write to one variable.
 * @expect warning buffer-overlap 0 1 */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int *memory;
    MPI_Win win;
    MPI_Win_allocate(4 * sizeof(int), sizeof(int), MPI_INFO_NULL, WORLD, &memory, &win);
    int got[2];
    MPI_Win_fence(0, win);
    MPI_Get(got, 1, MPI_INT, 1 - rank, 0, 1, MPI_INT, win);           /* @site */
    MPI_Get(got + !faulty, 1, MPI_INT, 1 - rank, 1, 1, MPI_INT, win); /* @site */
    MPI_Win_fence(0, win);
    MPI_Get(got, 1, MPI_INT, 1 - rank, 0, 1, MPI_INT, win);
    MPI_Win_fence(0, win);
    MPI_Win_free(&win);
    return MPI_Finalize();
}

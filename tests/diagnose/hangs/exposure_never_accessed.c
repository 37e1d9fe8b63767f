/* The target waits for a second access epoch, which the origin never opens.
 * @hangs
 * @expect error deadlock 0 1
 * @says in MPI_Win_wait at \S+ for rank 0 to complete its access epoch */
#include "../case.h"

int main(int argc, char **argv)
{
    int *cell;
    MPI_Win win;
    MPI_Group all, other;
    start(argc, argv);
    MPI_Win_allocate(sizeof *cell, 1, MPI_INFO_NULL, WORLD, &cell, &win);
    MPI_Comm_group(WORLD, &all);
    MPI_Group_excl(all, 1, &rank, &other);
    for (int step = faulty; rank == 0 && step < 2; step++) {
        MPI_Win_start(other, 0, win);
        MPI_Put(&rank, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
        MPI_Win_complete(win);
    }
    for (int step = 0; rank == 1 && step < 2; step++) {
        MPI_Win_post(other, 0, win);
        MPI_Win_wait(win); /* @site */
    }
    MPI_Win_free(&win); /* @site */
    MPI_Group_free(&other);
    MPI_Group_free(&all);
    return MPI_Finalize();
}

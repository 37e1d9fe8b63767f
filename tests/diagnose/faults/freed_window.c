/* A copy of a window's handle is used after the free. MPI may refuse that or crash.
 * @optimised
 * @expect error mpi-error 0
 * @says with win win1, which MPI_Win_free at freed_window.c:\d+ had freed */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int *memory;
    MPI_Win window;
    MPI_Win_allocate(sizeof(int), sizeof(int), MPI_INFO_NULL, WORLD, &memory, &window);
    MPI_Win copy = window;
    MPI_Win_free(&window);
    if (faulty && rank == 0)
        MPI_Win_lock_all(0, copy); /* @site */
    MPI_Barrier(WORLD);            /* @site? */
    return MPI_Finalize();
}

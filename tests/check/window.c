/* Rank 1 works on its own window while rank 0 puts into it. */
#include "../diagnose/case.h"

int main(int argc, char **argv)
{
    int *memory, value = 1;
    MPI_Win win;
    start(argc, argv);
    MPI_Win_allocate(100 * sizeof(int), sizeof(int), MPI_INFO_NULL, WORLD, &memory, &win);
    memset(memory, 0, 100 * sizeof(int));
    MPI_Win_fence(0, win);
    if (rank == 0)
        MPI_Put(&value, 1, MPI_INT, 1, 1, 1, MPI_INT, win);
    memory[0] = 1;
    if (!faulty)
        MPI_Win_fence(0, win);
    if (rank == 1)
        memory[1] = 2;
    MPI_Win_fence(0, win);
    MPI_Win_free(&win);
    return MPI_Finalize();
}

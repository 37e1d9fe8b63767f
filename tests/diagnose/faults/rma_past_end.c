/* A put runs one element past the target's window, which is smaller than the origin's.
 * @expect error rma-sync 0
 * @says bytes 12 to 19
 * @says rank 1 has 16 bytes */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    static int memory[1024];
    int values[2] = {0};
    MPI_Win win;
    MPI_Win_create(memory, rank ? 16 : 64, sizeof(int), MPI_INFO_NULL, WORLD, &win); /* @site */
    MPI_Barrier(WORLD);
    MPI_Win_fence(0, win);
    if (rank == 0)
        MPI_Put(values, 2, MPI_INT, 1, faulty ? 3 : 2, 2, MPI_INT, win); /* @site */
    MPI_Win_fence(0, win);
    MPI_Win_free(&win);
    return MPI_Finalize();
}

/* The target leaves out the closing fence, and waits for word from the origin.
 * @hangs
 * @expect error deadlock 0 1
 * @says rank 0 waits in MPI_Win_fence */
#include "../case.h"

int main(int argc, char **argv)
{
    int *cell, value = 1;
    MPI_Win win;
    start(argc, argv);
    MPI_Win_allocate(sizeof *cell, 1, MPI_INFO_NULL, WORLD, &cell, &win);
    MPI_Win_fence(0, win);
    if (rank == 0)
        MPI_Put(&value, 1, MPI_INT, 1, 0, 1, MPI_INT, win);
    if (rank == 0 || !faulty)
        MPI_Win_fence(0, win); /* @site */
    if (rank == 0)
        MPI_Send(&value, 1, MPI_INT, 1, 0, WORLD);
    else
        MPI_Recv(&value, 1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
    MPI_Win_free(&win);
    return MPI_Finalize();
}

/* A put to a dynamic window is announced after a flush that completes it only at the origin.
 * @ranks 3 @optimised @full
 * @expect warning rma-race 1 2 */
#include "../case.h"

int main(int argc, char **argv)
{
    static int memory[8];
    int values[4] = {0};
    MPI_Aint address;
    MPI_Win win;
    start(argc, argv);
    MPI_Win_create_dynamic(MPI_INFO_NULL, WORLD, &win);
    MPI_Win_attach(win, memory, sizeof(memory));
    MPI_Get_address(memory, &address);
    MPI_Bcast(&address, 1, MPI_AINT, 0, WORLD);
    MPI_Win_lock_all(0, win);
    if (rank == 1) {
        MPI_Put(values, 4, MPI_INT, 0, address, 4, MPI_INT, win); /* @site */
        (faulty ? MPI_Win_flush_local : MPI_Win_flush)(0, win);
        MPI_Send(NULL, 0, MPI_INT, 2, 0, WORLD);
    } else if (rank == 2) {
        MPI_Recv(NULL, 0, MPI_INT, 1, 0, WORLD, MPI_STATUS_IGNORE);
        MPI_Get(values, 4, MPI_INT, 0, address + 12, 4, MPI_INT, win); /* @site */
    }
    MPI_Win_unlock_all(win);
    MPI_Barrier(WORLD);
    MPI_Win_detach(win, memory);
    MPI_Win_free(&win);
    return MPI_Finalize();
}

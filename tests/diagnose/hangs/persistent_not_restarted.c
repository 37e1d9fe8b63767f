/* The sender starts its persistent request once too seldom.
 * @hangs
 * @expect error deadlock 0 1
 * @says \(MPI_Recv_init at \S+, by MPI_Start at \S+\) */
#include "../case.h"

int main(int argc, char **argv)
{
    int value = 0;
    MPI_Request request;
    start(argc, argv);
    if (rank == 0)
        MPI_Recv_init(&value, 1, MPI_INT, 1, 0, WORLD, &request); /* @site */
    else
        MPI_Send_init(&value, 1, MPI_INT, 0, 0, WORLD, &request);
    for (int step = 0; step < 5; step++) {
        if (!faulty || rank == 0 || step < 4)
            MPI_Start(&request);               /* @site */
        MPI_Wait(&request, MPI_STATUS_IGNORE); /* @site */
    }
    MPI_Barrier(WORLD); /* @site */
    MPI_Request_free(&request);
    return MPI_Finalize();
}

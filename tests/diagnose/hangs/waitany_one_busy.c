/* Ranks 0 and 1 wait for each other, but rank 2 could end that: it is no deadlock.
 * @hangs @ranks 3
 * @expect warning|error straggler 2
 * @says rank 2 holds up ranks 0 and 1
 * @never deadlock */
#include "../case.h"

int main(int argc, char **argv)
{
    int values[3] = {0}, index;
    MPI_Request requests[2];
    start(argc, argv);
    MPI_Barrier(WORLD); /* @site */
    if (rank == 0) {
        for (int peer = 1; peer < 3; peer++)
            MPI_Irecv(&values[peer], 1, MPI_INT, peer, 0, WORLD, &requests[peer - 1]); /* @site */
        MPI_Waitany(2, requests, &index, MPI_STATUS_IGNORE);                           /* @site */
        MPI_Send(values, 1, MPI_INT, 1, 0, WORLD);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    } else {
        if (rank == 1)
            MPI_Recv(values, 1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
        while (faulty)
            sleep(1); /* @site? */
        MPI_Send(values, 1, MPI_INT, 0, 0, WORLD);
    }
    return MPI_Finalize();
}

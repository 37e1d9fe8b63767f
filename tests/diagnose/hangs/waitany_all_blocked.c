/* Either of two ranks could end the wait, but both wait for an answer first.
 * @hangs @ranks 3
 * @expect error deadlock 0 1 2
 * @says in MPI_Waitany .*, or 1 other operation */
#include "../case.h"

int main(int argc, char **argv)
{
    int values[3] = {0}, index;
    MPI_Request requests[3] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL};
    start(argc, argv);
    if (rank == 0) {
        for (int peer = 1; peer < 3; peer++)
            MPI_Irecv(&values[peer], 1, MPI_INT, peer, 0, WORLD, &requests[peer]); /* @site */
        MPI_Waitany(3, requests, &index, MPI_STATUS_IGNORE);                       /* @site */
    }
    if (rank == 2 && !faulty)
        MPI_Send(values, 1, MPI_INT, 0, 0, WORLD);
    MPI_Bcast(values, 1, MPI_INT, 0, WORLD); /* @site */
    if (rank == 1)
        MPI_Send(values, 1, MPI_INT, 0, 0, WORLD);
    MPI_Waitall(3, requests, MPI_STATUSES_IGNORE);
    return MPI_Finalize();
}

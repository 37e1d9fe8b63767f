/* One of several receives is too short, and MPI_Waitsome gives that error only in a status.
 * @expect error truncation 0 1
 * @says request \[1\] of MPI_Waitsome
 * @never MPI_ERR_IN_STATUS */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int rows[3][4] = {{0}}, indices[3], count = 0;
    MPI_Request requests[3];
    for (int tag = 0, room = faulty ? 2 : 4; tag < 3; tag++) {
        if (rank == 1)
            MPI_Send(rows[tag], tag == 1 ? 3 : 1, MPI_INT, 0, tag, WORLD); /* @site */
        else
            MPI_Irecv(rows[tag], room, MPI_INT, 1, tag, WORLD, &requests[tag]); /* @site */
    }
    MPI_Barrier(WORLD);
    while (rank == 0 && count != MPI_UNDEFINED)
        MPI_Waitsome(3, requests, &count, indices, MPI_STATUSES_IGNORE); /* @site */
    return MPI_Finalize();
}

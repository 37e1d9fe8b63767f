/* The last of three requests is too short, where ranks are numbered backwards.
 * @expect error truncation 0 1
 * @says rank 1 sent 12 bytes \(3 MPI_INT\) with tag 2 to rank 0
 * @says request \[2\] of MPI_Waitall */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int rows[3][4] = {{0}};
    MPI_Comm backwards;
    MPI_Request requests[3];
    MPI_Comm_split(WORLD, 0, size - rank, &backwards);
    for (int tag = 0, room = faulty ? 2 : 4; tag < 3; tag++) {
        if (rank == 1)
            MPI_Send(rows[tag], tag + 1, MPI_INT, 1, tag, backwards); /* @site */
        else
            MPI_Irecv(rows[tag], room, MPI_INT, 0, tag, backwards, &requests[tag]); /* @site */
    }
    if (rank == 0)
        MPI_Waitall(3, requests, MPI_STATUSES_IGNORE); /* @site */
    MPI_Comm_free(&backwards);
    return MPI_Finalize();
}

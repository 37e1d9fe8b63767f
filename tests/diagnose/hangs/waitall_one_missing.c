/* One of three requests can never complete. The other two are not named.
 * @hangs
 * @expect error deadlock 0 1
 * @says in MPI_Waitall at \S+ for tag 2 from rank 1 on MPI_COMM_WORLD \(MPI_Irecv at \S+\)\n */
#include "../case.h"

int main(int argc, char **argv)
{
    int values[3] = {0};
    MPI_Request requests[3];
    start(argc, argv);
    if (rank == 0) {
        MPI_Irecv(&values[0], 1, MPI_INT, 1, 1, WORLD, &requests[0]);
        MPI_Irecv(&values[1], 1, MPI_INT, 1, 2, WORLD, &requests[1]); /* @site */
        MPI_Irecv(&values[2], 1, MPI_INT, MPI_PROC_NULL, 3, WORLD, &requests[2]);
        MPI_Waitall(3, requests, MPI_STATUSES_IGNORE); /* @site */
    }
    for (int tag = 1; rank == 1 && tag <= 2 - faulty; tag++)
        MPI_Send(values, 1, MPI_INT, 0, tag, WORLD);
    MPI_Allreduce(MPI_IN_PLACE, values, 1, MPI_INT, MPI_SUM, WORLD); /* @site */
    return MPI_Finalize();
}

/* freed_in_gap WHEN: a correct program whose receiver is so busy that its journal drops the
 * receives, and the end of their communicator. That is made "before" the dropped part or "within".
 */
#include "case.h"

static void keep_busy(void)
{
    for (int i = 0; rank == 1 && i < 100000; i++)
        MPI_Send(&rank, 1, MPI_INT, MPI_PROC_NULL, i % 1000, WORLD);
}

int main(int argc, char **argv)
{
    int value = 0;
    MPI_Comm comm;
    start(argc, argv);
    if (strcmp(argv[1], "within") == 0)
        keep_busy();
    MPI_Comm_dup(WORLD, &comm);
    if (rank == 0)
        MPI_Send(&value, 1, MPI_INT, 1, 0, comm);
    keep_busy();
    if (rank == 1)
        MPI_Recv(&value, 1, MPI_INT, 0, 0, comm, MPI_STATUS_IGNORE);
    MPI_Comm_free(&comm);
    keep_busy();
    return MPI_Finalize();
}

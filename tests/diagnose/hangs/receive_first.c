/* Both ranks receive before they send.
 * @hangs
 * @expect error deadlock 0 1
 * @says ^deadlock between ranks 0 and 1\nrank 0 has waited [\d.]+ s in MPI_Recv
 * @says rank 1 waits in MPI_Recv at \S+ for tag 3 from rank 0 on MPI_COMM_WORLD
 * @says each waits to receive before it sends */
#include "../case.h"

int main(int argc, char **argv)
{
    int value = 0;
    start(argc, argv);
    if (!faulty && rank == 0)
        MPI_Send(&value, 1, MPI_INT, 1, 3, WORLD);
    MPI_Recv(&value, 1, MPI_INT, 1 - rank, 3, WORLD, MPI_STATUS_IGNORE); /* @site */
    if (faulty || rank == 1)
        MPI_Send(&value, 1, MPI_INT, 1 - rank, 3, WORLD);
    return MPI_Finalize();
}

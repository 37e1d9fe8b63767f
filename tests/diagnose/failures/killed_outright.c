/* One rank gets SIGKILL, as from the out-of-memory killer, while the others wait for its answer.
 * @ranks 3
 * @expect error killed 1
 * @says rank 1 was killed without warning
 * @says last seen, outside MPI, after MPI_Recv */
#include "../case.h"
#include <signal.h>

int main(int argc, char **argv)
{
    int value;
    start(argc, argv);
    if (rank != 1)
        MPI_Sendrecv(&rank, 1, MPI_INT, 1, 0, &value, 1, MPI_INT, 1, 0, WORLD, MPI_STATUS_IGNORE);
    for (int peer = 0; rank == 1 && peer < size; peer += 2)
        MPI_Recv(&value, 1, MPI_INT, peer, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
    if (faulty && rank == 1)
        raise(SIGKILL);
    for (int peer = 0; rank == 1 && peer < size; peer += 2)
        MPI_Send(&value, 1, MPI_INT, peer, 0, WORLD);
    return MPI_Finalize();
}

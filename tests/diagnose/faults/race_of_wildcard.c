/* A receive from any source has room for rank 1's message, but not for rank 2's, which comes later
 * only by luck. The twin keeps them apart with a barrier, and goes on to a sparse exchange.
 * @ranks 3 @optimised
 * @expect warning wildcard-race 0
 * @says could take a message that is too long for it */
#include "../turns.h"
#include <sched.h>

/* Each round has messages of other lengths, so its tag differs from that of the next. */
static void exchange(int round)
{
    int out[8] = {0}, in[8], found, done = 0;
    MPI_Request send, barrier = MPI_REQUEST_NULL;
    MPI_Status status;
    MPI_Issend(out, 1 + rank + round, MPI_INT, (rank + 1) % 2, 1 + round % 2, WORLD, &send);
    for (; !done; sched_yield()) {
        MPI_Iprobe(MPI_ANY_SOURCE, 1 + round % 2, WORLD, &found, &status);
        if (found) {
            MPI_Get_count(&status, MPI_INT, &found);
            MPI_Recv(in, found, MPI_INT, status.MPI_SOURCE, status.MPI_TAG, WORLD, &status);
        }
        if (barrier != MPI_REQUEST_NULL)
            MPI_Test(&barrier, &done, MPI_STATUS_IGNORE);
        else if (MPI_Test(&send, &found, MPI_STATUS_IGNORE), found)
            MPI_Ibarrier(WORLD, &barrier);
    }
}

int main(int argc, char **argv)
{
    int values[2] = {0};
    start(argc, argv);
    prepare_turn();
    if (rank == 1)
        MPI_Send(values, 1, MPI_INT, 0, 0, WORLD);
    if (rank == 0) {
        MPI_Recv(values, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
        give_turn();
    }
    take_turn();
    if (!faulty)
        MPI_Barrier(WORLD);
    if (rank == 2)
        MPI_Send(values, 2, MPI_INT, 0, 0, WORLD); /* @site */
    if (rank == 0)
        MPI_Recv(values, 2, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, MPI_STATUS_IGNORE);
    for (int round = 0; round < 4 && !faulty; round++)
        exchange(round);
    return MPI_Finalize();
}

/* A silent fault, a long history, and then a failure. `long_run crash` crashes. `long_run hang`
 * deadlocks for two seconds, on a message that was sent with a wrong tag before that history. */
#include "case.h"
#include <signal.h>

enum {
    ROUNDS = 300000
};

int main(int argc, char **argv)
{
    start(argc, argv);
    bool hangs = strcmp(argv[1], "hang") == 0;
    int value = 0, other;
    float real;
    if (rank == 0)
        MPI_Send(&value, 1, MPI_INT, 1, 1, WORLD);
    else
        MPI_Recv(&real, 1, MPI_FLOAT, 0, 1, WORLD, MPI_STATUS_IGNORE);
    if (hangs && rank == 1)
        MPI_Send(&value, 1, MPI_INT, 0, 8, WORLD); /* the wrong tag */

    for (int round = 0; round < ROUNDS; round++)
        MPI_Sendrecv(&value, 1, MPI_INT, rank, round % 30000, &other, 1, MPI_INT, rank,
                     round % 30000, WORLD, MPI_STATUS_IGNORE);

    MPI_Barrier(WORLD);
    alarm(hangs ? 2 : 0);
    if (rank == 0)
        MPI_Recv(&value, 1, MPI_INT, 1, 7, WORLD, MPI_STATUS_IGNORE);
    else if (!hangs)
        raise(SIGSEGV);
    return MPI_Barrier(WORLD);
}

/* late_hang STEPS [stale]: a ring that exchanges halos, until rank 1 uses a wrong tag in the last
 * step. With "stale", the wrong message is sent half way instead. */
#include "case.h"

enum {
    HALO = 7,
    WRONG = 8,
    LAST = 9,
};

static void exchange(MPI_Comm ring, MPI_Request *persistent, int step)
{
    int in, sum;
    MPI_Request request;
    MPI_Startall(2, persistent);
    MPI_Irecv(&in, 1, MPI_INT, MPI_ANY_SOURCE, HALO + 10 + step % 1000, ring, &request);
    MPI_Send(&step, 1, MPI_INT, (rank + 1) % size, HALO + 10 + step % 1000, ring);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Waitall(2, persistent, MPI_STATUSES_IGNORE);
    MPI_Allreduce(&in, &sum, 1, MPI_INT, MPI_MAX, ring);
    /* Calls that need no peer fill the journal without waiting for a busy machine's scheduler. */
    for (int filler = 0; filler < 1000; filler++)
        MPI_Send(&step, filler % 2, MPI_INT, MPI_PROC_NULL, filler * step % 30000, ring);
}

int main(int argc, char **argv)
{
    int in, last, steps = atoi(argv[1]);
    bool stale = argc > 2;
    MPI_Comm ring;
    MPI_Request persistent[2], early;
    start(argc, argv);
    MPI_Comm_dup(WORLD, &ring);
    MPI_Comm_set_name(ring, "ring");
    MPI_Recv_init(&in, 1, MPI_INT, (rank + 1) % size, HALO, ring, &persistent[0]);
    MPI_Send_init(&rank, 1, MPI_INT, (rank + size - 1) % size, HALO, ring, &persistent[1]);
    for (int step = 0; step < steps; step++) {
        if (rank == 0 && step == steps / 2)
            MPI_Irecv(&last, 1, MPI_INT, 1, LAST, ring, &early);
        exchange(ring, persistent, step);
        if (rank == 1 && step == (stale ? steps / 2 : steps - 1))
            MPI_Send(&step, 1, MPI_INT, 0, WRONG, ring);
    }
    if (rank == 0)
        MPI_Wait(&early, MPI_STATUS_IGNORE);
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

/* Two ranks take two communicators' barriers in opposite orders.
 * @hangs
 * @expect error deadlock 0 1
 * @says in collectives on different communicators
 * @says \ncomm1 was made by MPI_Comm_dup at barriers_crossed.c:\d+ */
#include "../case.h"

int main(int argc, char **argv)
{
    MPI_Comm comms[2] = {WORLD};
    start(argc, argv);
    MPI_Comm_dup(WORLD, &comms[1]);
    for (int step = 0; step < 2; step++)
        MPI_Barrier(comms[faulty ? step ^ rank : step]); /* @site */
    MPI_Comm_free(&comms[1]);
    return MPI_Finalize();
}

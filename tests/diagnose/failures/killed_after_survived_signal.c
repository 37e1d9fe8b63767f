/* Rank 0 handles a signal, and the job goes on. Later rank 1 is killed.
 * @expect error killed 1
 * @never rank 0 was ended by SIGTERM */
#include "../case.h"
#include <signal.h>

static void note_signal(int number)
{
    (void)number;
}

int main(int argc, char **argv)
{
    start(argc, argv);
    signal(SIGTERM, note_signal);
    if (rank == 0)
        raise(SIGTERM);
    MPI_Barrier(WORLD);
    if (faulty)
        usleep(1500000);
    MPI_Barrier(WORLD); /* @site */
    if (faulty && rank == 1) {
        usleep(500000);
        raise(SIGKILL);
    }
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

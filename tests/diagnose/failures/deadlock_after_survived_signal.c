/* A signal asks for a checkpoint, which deadlocks until the job is ended.
 * @hangs
 * @expect error deadlock 0 1 */
#include "../case.h"
#include <signal.h>

static volatile sig_atomic_t wants_checkpoint;

static void ask_for_checkpoint(int number)
{
    wants_checkpoint = number;
}

int main(int argc, char **argv)
{
    start(argc, argv);
    signal(SIGINT, ask_for_checkpoint);
    raise(SIGINT);
    MPI_Barrier(WORLD);
    int value;
    if (faulty && wants_checkpoint)
        MPI_Recv(&value, 1, MPI_INT, 1 - rank, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
    return MPI_Finalize();
}

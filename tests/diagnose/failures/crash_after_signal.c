/* A signal asks for a checkpoint. The program handles it, goes on, and crashes.
 * @expect error crash 1 */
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
    signal(SIGTERM, ask_for_checkpoint);
    raise(SIGTERM);
    MPI_Barrier(WORLD);
    if (faulty && rank == 1 && wants_checkpoint)
        abort(); /* @site */
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

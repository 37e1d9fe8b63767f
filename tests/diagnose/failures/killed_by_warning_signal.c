/* A batch system's warning reaches a rank that has no handler for it.
 * @expect error killed 1
 * @says SIGUSR2
 * @never SIGKILL */
#include "../case.h"
#include <signal.h>

int main(int argc, char **argv)
{
    start(argc, argv);
    MPI_Barrier(WORLD); /* @site? */
    if (faulty && rank == 1)
        raise(SIGUSR2); /* @site */
    MPI_Barrier(WORLD); /* @site? */
    return MPI_Finalize();
}

/* One rank reaches its limit of CPU time.
 * @expect error killed 0
 * @says ended by SIGXCPU
 * @says its limit of CPU time */
#include "../case.h"
#include <signal.h>

int main(int argc, char **argv)
{
    start(argc, argv);
    MPI_Barrier(WORLD);
    if (faulty && rank == 0)
        raise(SIGXCPU); /* @site */
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

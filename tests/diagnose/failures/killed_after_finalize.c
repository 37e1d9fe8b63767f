/* One rank is killed after MPI_Finalize, when the other has exited. There is no order to guess.
 * @expect error killed 1
 * @never all died */
#include "../case.h"
#include <fcntl.h>
#include <signal.h>
#include <sys/file.h>

int main(int argc, char **argv)
{
    start(argc, argv);
    int lock = open("killed_after_finalize.lock", O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (rank == 0)
        flock(lock, LOCK_EX); /* until it has exited */
    MPI_Barrier(WORLD);
    MPI_Finalize(); /* @site */
    if (faulty && rank == 1) {
        flock(lock, LOCK_EX);
        raise(SIGKILL);
    }
    return 0;
}

/* A deadlock, which the program's own watchdog ends: the abort is only the consequence.
 * @full
 * @expect error deadlock 0 1
 * @also error abort */
#include "../case.h"
#include <time.h>

int main(int argc, char **argv)
{
    int arrived = 0;
    start(argc, argv);
    MPI_Barrier(WORLD);
    for (time_t limit = time(NULL) + 5; faulty && rank == 0 && !arrived; usleep(10000)) {
        MPI_Iprobe(1, 0, WORLD, &arrived, MPI_STATUS_IGNORE); /* @site */
        if (time(NULL) > limit)
            MPI_Abort(WORLD, 3);
    }
    MPI_Barrier(WORLD); /* @site */
    return MPI_Finalize();
}

/* A master that computes, and now and then looks for a message, is not in a deadlock.
 * @hangs @full
 * @expect warning|error straggler 0
 * @says has worked for [\d.]+ s between polls with MPI_Iprobe
 * @never deadlock */
#include "../case.h"

int main(int argc, char **argv)
{
    int stop = 0;
    start(argc, argv);
    while (faulty && rank == 0 && !stop) {                  /* @site? */
        for (volatile int work = 0; work < 1000000; work++) /* @site? */
            continue;                                       /* @site? */
        MPI_Iprobe(1, 0, WORLD, &stop, MPI_STATUS_IGNORE);  /* @site */
    }
    MPI_Barrier(WORLD); /* @site */
    return MPI_Finalize();
}

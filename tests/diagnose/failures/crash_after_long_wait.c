/* A rank crashes when its peer has waited a while: that is no straggler.
 * @full
 * @expect error crash 1
 * @never holds up */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    if (rank == 1) {
        sleep(2); /* the twin waits as long, and gets no warning for it */
        if (faulty)
            abort(); /* @site */
    }
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

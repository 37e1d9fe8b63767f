/* One rank skips the last barrier.
 * @hangs @ranks 3
 * @expect error deadlock 0 1 2
 * @says rank 2 went on to finalize without calling MPI_Barrier */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    if (!faulty || rank != 2)
        MPI_Barrier(WORLD); /* @site */
    return MPI_Finalize();  /* @site */
}

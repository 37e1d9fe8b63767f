/* One rank never leaves a loop, and all the others wait for it.
 * @hangs @ranks 3
 * @expect warning|error straggler 1
 * @says rank 1 holds up ranks 0 and 2
 * @says rank 1 \(pid \d+ on \S+\) has been outside MPI for [\d.]+ s, since MPI_Barrier */
#include "../case.h"

int main(int argc, char **argv)
{
    int sum;
    start(argc, argv);
    MPI_Barrier(WORLD);                                     /* @site */
    for (volatile bool stuck = faulty && rank == 1; stuck;) /* @site? */
        continue;                                           /* @site? */
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, WORLD); /* @site */
    return MPI_Finalize();
}

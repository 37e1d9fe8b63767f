/* A barrier lies in a branch that one rank takes. The others were right to go on.
 * @hangs @ranks 3 @full
 * @expect error deadlock 0 1 2
 * @says only rank 0 made this call: ranks 1 and 2 went on to finalize
 * @never likely cause */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    if (!faulty || rank == 0)
        MPI_Barrier(WORLD); /* @site */
    return MPI_Finalize();  /* @site */
}

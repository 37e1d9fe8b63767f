/* One rank stores through a null pointer while the others wait for it.
 * @ranks 3
 * @expect error crash 1
 * @says rank 1 crashed with SIGSEGV
 * @says ranks? [02].* then ended */
#include "../case.h"

int main(int argc, char **argv)
{
    int cell;
    start(argc, argv);
    int *volatile target = faulty && rank == 1 ? NULL : &cell;
    MPI_Barrier(WORLD);
    *target = 1; /* @site */
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

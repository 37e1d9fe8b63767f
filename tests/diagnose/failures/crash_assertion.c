/* An assertion fails on the last rank.
 * @ranks 3
 * @expect error crash 2
 * @says rank 2 crashed with SIGABRT .*: an assertion failed */
#include "../case.h"
#include <assert.h>

int main(int argc, char **argv)
{
    start(argc, argv);
    MPI_Barrier(WORLD);
    int last = faulty ? size - 1 : size;
    assert(rank < last); /* @site */
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

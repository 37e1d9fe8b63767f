/* One rank gives up, and the launcher ends the rest.
 * @ranks 3
 * @expect error abort 2
 * @says rank 2 called MPI_Abort at \S+ with code 17 */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    MPI_Barrier(WORLD);
    if (faulty && rank == 2)
        MPI_Abort(WORLD, 17); /* @site */
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

/* One rank exits with a failure in the middle of the job.
 * @expect error early-exit 1
 * @says rank 1 exited with status 4 at \S+ without calling MPI_Finalize */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    MPI_Barrier(WORLD); /* @site */
    if (faulty && rank == 1)
        exit(4); /* @site */
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

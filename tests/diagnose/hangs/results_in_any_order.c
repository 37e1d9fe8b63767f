/* The root takes results as they come, and rank 2 leaves out its last. The others sent theirs.
 * @hangs @ranks 4
 * @expect error deadlock 0 2
 * @says likely cause: rank 2 went on to finalize without sending that message
 * @says each other rank sent one more message with tag 3 */
#include "../case.h"

int main(int argc, char **argv)
{
    int result = 1;
    start(argc, argv);
    for (int left = 2 * (size - 1); rank == 0 && left; left--)
        MPI_Recv(&result, 1, MPI_INT, MPI_ANY_SOURCE, 3, WORLD, MPI_STATUS_IGNORE); /* @site */
    for (int left = 2 - (faulty && rank == 2); rank && left; left--)
        MPI_Send(&result, 1, MPI_INT, 0, 3, WORLD);
    return MPI_Finalize(); /* @site */
}

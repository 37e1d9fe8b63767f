/* One of two sends is left out in the last step. The other has the tag that it always had.
 * @hangs
 * @expect error deadlock 0 1
 * @never likely cause|tag 2 */
#include "../case.h"

int main(int argc, char **argv)
{
    int value = 0;
    start(argc, argv);
    for (int step = 0; step < 3; step++) {
        if (rank == 0) {
            MPI_Recv(&value, 1, MPI_INT, 1, 1, WORLD, MPI_STATUS_IGNORE); /* @site */
            MPI_Recv(&value, 1, MPI_INT, 1, 2, WORLD, MPI_STATUS_IGNORE);
        } else {
            if (!faulty || step < 2)
                MPI_Send(&value, 1, MPI_INT, 0, 1, WORLD);
            MPI_Send(&value, 1, MPI_INT, 0, 2, WORLD);
        }
        MPI_Barrier(WORLD); /* @site */
    }
    return MPI_Finalize();
}

/* Broadcasts on two communicators in opposite orders pass because they are small.
 * @expect warning collective-mismatch 0 1
 * @says opposite orders */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int value = 0;
    MPI_Comm other;
    MPI_Comm_dup(WORLD, &other);
    if (rank == 0 || !faulty) {
        MPI_Bcast(&value, 1, MPI_INT, 0, WORLD); /* @site */
        MPI_Bcast(&value, 1, MPI_INT, 0, other);
    } else {
        MPI_Bcast(&value, 1, MPI_INT, 0, other); /* @site */
        MPI_Bcast(&value, 1, MPI_INT, 0, WORLD);
    }
    MPI_Comm_free(&other);
    return MPI_Finalize();
}

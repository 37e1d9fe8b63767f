/* A loop keeps only its last request. To free the others would do.
 * @expect error leak 0
 * @optimised
 * @says never completed the request of MPI_Isend
 * @says 2 times */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int value = 0;
    MPI_Request request = MPI_REQUEST_NULL;
    for (int step = 0; step < 3; step++) {
        if (!faulty && request != MPI_REQUEST_NULL)
            MPI_Request_free(&request);
        if (rank == 0)
            MPI_Isend(&value, 1, MPI_INT, 1, 0, WORLD, &request); /* @site */
        else
            MPI_Recv(&value, 1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
    }
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

/* A second receive overwrites the request of the first. The twin keeps a copy.
 * @optimised
 * @full
 * @expect error leak 1
 * @says never completed the request of MPI_Irecv */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int values[2] = {0};
    if (rank == 0) {
        MPI_Send(&values[0], 1, MPI_INT, 1, 0, WORLD); /* @site */
        MPI_Send(&values[1], 1, MPI_INT, 1, 0, WORLD);
    } else {
        MPI_Request request;
        MPI_Irecv(&values[0], 1, MPI_INT, 0, 0, WORLD, &request); /* @site */
        MPI_Request first = faulty ? MPI_REQUEST_NULL : request;
        MPI_Irecv(&values[1], 1, MPI_INT, 0, 0, WORLD, &request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        MPI_Wait(&first, MPI_STATUS_IGNORE);
    }
    return MPI_Finalize();
}

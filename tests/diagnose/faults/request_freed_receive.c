/* The request of an active receive is freed.
 * @optimised
 * @expect warning leak 1
 * @says freed the request of MPI_Irecv .* while that receive was active */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int value = 0;
    MPI_Request request;
    if (rank == 0) {
        MPI_Ssend(&value, 1, MPI_INT, 1, 0, WORLD);
    } else {
        MPI_Irecv(&value, 1, MPI_INT, 0, 0, WORLD, &request); /* @site */
        if (faulty)
            MPI_Request_free(&request); /* @site */
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

/* The receive's request is freed, so MPI has nobody to tell that it was too short.
 * @expect error truncation 0 1
 * @says rank 1 has room for 4 bytes */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    static int values[2];
    MPI_Request request;
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
    if (rank == 1) {
        MPI_Irecv(values, faulty ? 1 : 2, MPI_INT, 0, 0, WORLD, &request); /* @site */
        if (faulty)
            MPI_Request_free(&request); /* @site */
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    } else {
        MPI_Ssend(values, 2, MPI_INT, 1, 0, WORLD); /* @site */
    }
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

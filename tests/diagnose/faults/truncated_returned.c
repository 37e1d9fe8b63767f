/* The program has errors returned to it, and ignores the one from a persistent receive.
 * @expect error truncation 0 1
 * @says MPI_Waitall at .* returned the error to the program */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    char text[64] = "";
    MPI_Request request;
    MPI_Comm_set_errhandler(WORLD, MPI_ERRORS_RETURN);
    if (rank == 0) {
        MPI_Send(text, 64, MPI_CHAR, 1, 0, WORLD); /* @site */
    } else {
        MPI_Recv_init(text, faulty ? 8 : 64, MPI_CHAR, 0, 0, WORLD, &request); /* @site */
        MPI_Start(&request);                                                   /* @site */
        MPI_Waitall(1, &request, MPI_STATUSES_IGNORE);                         /* @site */
        if (request != MPI_REQUEST_NULL)
            MPI_Request_free(&request);
    }
    return MPI_Finalize();
}

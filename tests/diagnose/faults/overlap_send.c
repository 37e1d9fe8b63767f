/* A blocking receive writes into the buffer of a send that is still under way.
 * @expect warning buffer-overlap 0 1
 * @says MPI_Isend at .* reads 32 bytes */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    double out[4] = {0}, other[4], *in = faulty ? out : other;
    MPI_Request request;
    MPI_Isend(out, 4, MPI_DOUBLE, 1 - rank, 0, WORLD, &request);        /* @site */
    MPI_Recv(in, 4, MPI_DOUBLE, 1 - rank, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Sendrecv_replace(out, 4, MPI_DOUBLE, 1 - rank, 0, 1 - rank, 0, WORLD, MPI_STATUS_IGNORE);
    return MPI_Finalize();
}

/* A probe for lengths accepts any tag, and takes one worker's data for the other's length.
 * @hangs @ranks 3 @optimised
 * @expect error wildcard-race 0
 * @also error truncation
 * @says likely cause: rank 0 took the last message with tag 2 from rank 1 .* in MPI_Probe
 * @never without sending|nobody received */
#include "../case.h"

enum {
    LENGTH = 1,
    DATA = 2,
};

static void collect(void)
{
    int lengths[3] = {0}, data[3][8], tag = faulty ? MPI_ANY_TAG : LENGTH;
    MPI_Request requests[2];
    MPI_Status found;
    for (int got = 0; got < 2; got++) {
        MPI_Probe(MPI_ANY_SOURCE, tag, WORLD, &found); /* @site */
        int from = found.MPI_SOURCE;
        MPI_Recv(&lengths[from], 1, MPI_INT, from, found.MPI_TAG, WORLD, &found);
        if (got == faulty) /* decides how late rank 2 is */
            MPI_Send(NULL, 0, MPI_INT, 2, 0, WORLD);
    }
    for (int from = 1; from < 3; from++)
        MPI_Irecv(data[from], lengths[from], MPI_INT, from, DATA, WORLD, /* @site */
                  &requests[from - 1]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

int main(int argc, char **argv)
{
    int data[8] = {1};
    MPI_Request request;
    start(argc, argv);
    int length = rank == 1 ? 1 : 8;
    if (rank == 2)
        MPI_Recv(NULL, 0, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
    if (rank == 0) {
        collect();
    } else {
        MPI_Send(&length, 1, MPI_INT, 0, LENGTH, WORLD); /* @site */
        MPI_Isend(data, length, MPI_INT, 0, DATA, WORLD, &request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
    return MPI_Finalize();
}

/* Both ranks send first, and so little that the job ends well.
 * @expect warning deadlock 0 1
 * @says only because MPI buffered the message */
#include "../case.h"

int main(int argc, char **argv)
{
    int out = 0, in;
    start(argc, argv);
    for (int step = 0; step < 3; step++) {
        MPI_Request request = MPI_REQUEST_NULL;
        if (!faulty)
            MPI_Irecv(&in, 1, MPI_INT, 1 - rank, 0, WORLD, &request);
        MPI_Send(&out, 1, MPI_INT, 1 - rank, 0, WORLD); /* @site */
        if (faulty)
            MPI_Recv(&in, 1, MPI_INT, 1 - rank, 0, WORLD, MPI_STATUS_IGNORE);
        else
            MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
    return MPI_Finalize();
}

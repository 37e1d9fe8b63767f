/* A receive for a message that never comes is left posted.
 * @expect error leak 0 1
 * @says a receive of tag 9 from any rank */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int value;
    MPI_Request request;
    MPI_Irecv(&value, 1, MPI_INT, MPI_ANY_SOURCE, 9, WORLD, &request); /* @site */
    if (!faulty) {
        MPI_Cancel(&request);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
    return MPI_Finalize();
}

/* A matched probe takes a message that is then forgotten.
 * @expect error unmatched-message 1
 * @says took a message with MPI_Mprobe */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int value = 0;
    MPI_Message message;
    if (rank == 0) {
        MPI_Send(&value, 1, MPI_INT, 1, 0, WORLD); /* @site */
    } else {
        MPI_Mprobe(0, 0, WORLD, &message, MPI_STATUS_IGNORE); /* @site */
        if (!faulty)
            MPI_Mrecv(&value, 1, MPI_INT, &message, MPI_STATUS_IGNORE);
    }
    return MPI_Finalize();
}

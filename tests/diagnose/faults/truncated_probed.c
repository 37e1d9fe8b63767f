/* A message that a matched probe took is received into too little room.
 * @expect error truncation 0 1
 * @says room for 8 bytes .* in MPI_Mrecv */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    double values[4] = {0};
    MPI_Message message;
    if (rank == 0) {
        MPI_Send(values, 4, MPI_DOUBLE, 1, 0, WORLD); /* @site */
    } else {
        MPI_Mprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &message, MPI_STATUS_IGNORE); /* @site */
        MPI_Mrecv(values, faulty ? 1 : 4, MPI_DOUBLE, &message, MPI_STATUS_IGNORE);  /* @site */
    }
    return MPI_Finalize();
}

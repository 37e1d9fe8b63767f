/* Small sends get one request value. The program copies the requests and waits for the later one
 * first, which frees its buffer; then it forgets the earlier one.
 * @expect error leak 0
 * @says it may be another send|request of MPI_Isend at request_copied.c:15
 * @never same memory */
#include "../case.h"

int main(int argc, char **argv)
{
    int first[4] = {0}, second[4] = {0};
    start(argc, argv);
    MPI_Barrier(WORLD); /* the first message to a peer may have to wait */
    if (rank == 0) {
        MPI_Request made[2], copies[2];
        MPI_Isend(first, 4, MPI_INT, 1, 1, WORLD, &made[0]);  /* @site? */
        MPI_Isend(second, 4, MPI_INT, 1, 2, WORLD, &made[1]); /* @site? */
        memcpy(copies, made, sizeof made);
        MPI_Wait(&copies[1], MPI_STATUS_IGNORE);
        MPI_Recv(second + 2, 2, MPI_INT, 1, 3, WORLD, MPI_STATUS_IGNORE);
        if (!faulty)
            MPI_Wait(&copies[0], MPI_STATUS_IGNORE);
    } else {
        MPI_Recv(first, 4, MPI_INT, 0, 1, WORLD, MPI_STATUS_IGNORE);
        MPI_Recv(second, 4, MPI_INT, 0, 2, WORLD, MPI_STATUS_IGNORE);
        MPI_Send(first, 2, MPI_INT, 0, 3, WORLD);
    }
    return MPI_Finalize();
}

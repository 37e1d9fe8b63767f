/* One rank spins on two requests, of which one has completed. The other sleeps between probes.
 * @hangs
 * @expect warning|error deadlock 0 1
 * @says rank 0 has polled [\d.]+ s in MPI_Test at \S+ for tag 1 from rank 1
 * @says rank 1 polls in MPI_Iprobe at \S+ for tag 9 from rank 0 */
#include "../case.h"

int main(int argc, char **argv)
{
    int values[2] = {0}, done[2] = {0};
    MPI_Request requests[2];
    start(argc, argv);
    if (rank == 0) {
        for (int tag = 0; tag < 2; tag++)
            MPI_Irecv(&values[tag], 1, MPI_INT, 1, tag, WORLD, &requests[tag]); /* @site */
        while (!done[0] || !done[1]) {
            for (int tag = 0; tag < 2; tag++)
                MPI_Test(&requests[tag], &done[tag], MPI_STATUS_IGNORE); /* @site */
            MPI_Wtime();
        }
        MPI_Send(values, 1, MPI_INT, 1, 9, WORLD);
    } else {
        for (int tag = 0; tag < 2 - faulty; tag++)
            MPI_Send(values, 1, MPI_INT, 0, tag, WORLD);
        for (; !done[0]; usleep(10000))
            MPI_Iprobe(0, 9, WORLD, &done[0], MPI_STATUS_IGNORE); /* @site */
        MPI_Recv(values, 1, MPI_INT, 0, 9, WORLD, MPI_STATUS_IGNORE);
    }
    return MPI_Finalize();
}

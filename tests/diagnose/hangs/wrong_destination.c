/* The sender forgets that the communicator has its ranks reversed.
 * @hangs @ranks 3
 * @expect error deadlock 0 1
 * @says rank 1 sent tag 0 to rank 2 on comm\d+ at \S+, and nobody received it
 * @says rank 2 only waits for these two */
#include "../case.h"

int main(int argc, char **argv)
{
    int value = 0;
    MPI_Comm reversed;
    start(argc, argv);
    MPI_Comm_split(WORLD, 0, -rank, &reversed);
    if (rank == 0)
        MPI_Recv(&value, 1, MPI_INT, 1, 0, reversed, MPI_STATUS_IGNORE); /* @site */
    if (rank == 1)
        MPI_Send(&value, 1, MPI_INT, faulty ? 0 : 2, 0, reversed); /* @site */
    MPI_Barrier(reversed);                                         /* @site */
    MPI_Comm_free(&reversed);
    return MPI_Finalize();
}

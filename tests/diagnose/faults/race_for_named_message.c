/* A receive from any source could take the message that the next receive names. The twin makes the
 * same calls, but works out the second source from the status of the first.
 * @ranks 3
 * @expect warning wildcard-race 0
 * @says would then wait for ever */
#include "../turns.h"

int main(int argc, char **argv)
{
    int value = 0;
    MPI_Status first;
    MPI_Status *status;
    start(argc, argv);
    prepare_turn();
    status = faulty ? MPI_STATUS_IGNORE : &first;
    if (rank == 0) {
        MPI_Recv(&value, 1, MPI_INT, MPI_ANY_SOURCE, 0, WORLD, status); /* @site */
        give_turn();
        int other = faulty ? 2 : 3 - first.MPI_SOURCE;
        MPI_Recv(&value, 1, MPI_INT, other, 0, WORLD, status); /* @site */
    } else {
        if (rank == 2)
            take_turn();
        MPI_Send(&value, 1, MPI_INT, 0, 0, WORLD); /* @site */
    }
    return MPI_Finalize();
}

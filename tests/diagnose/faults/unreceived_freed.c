/* A message stays behind in a communicator that is then freed.
 * @expect error unmatched-message 0 1
 * @says to rank 0 on "side" */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int value = 0;
    MPI_Comm side;
    MPI_Comm_dup(WORLD, &side);
    MPI_Comm_set_name(side, "side");
    if (rank == 1)
        MPI_Send(&value, 1, MPI_INT, 0, 0, side); /* @site */
    else if (!faulty)
        MPI_Recv(&value, 1, MPI_INT, 1, 0, side, MPI_STATUS_IGNORE);
    MPI_Barrier(WORLD);
    MPI_Comm_free(&side);
    return MPI_Finalize();
}

/* Across an intercommunicator, a rank listens to the wrong member of the other group.
 * @hangs @ranks 3
 * @expect error deadlock 0 2
 * @says rank 0 has waited .* from rank 2 on "bridge"
 * @never likely cause
 * @says perhaps only next in line: rank 1 sent tag 0 to rank 0 on "bridge" */
#include "../case.h"

int main(int argc, char **argv)
{
    int value = 0;
    MPI_Comm side, bridge;
    start(argc, argv);
    MPI_Comm_split(WORLD, rank > 0, 0, &side);
    MPI_Intercomm_create(side, 0, WORLD, rank == 0, 1, &bridge);
    MPI_Comm_set_name(bridge, "bridge");
    if (rank == 0)
        MPI_Recv(&value, 1, MPI_INT, faulty, 0, bridge, MPI_STATUS_IGNORE); /* @site */
    if (rank == 1)
        MPI_Send(&value, 1, MPI_INT, 0, 0, bridge); /* @site */
    MPI_Barrier(bridge);                            /* @site */
    MPI_Comm_free(&bridge);
    MPI_Comm_free(&side);
    return MPI_Finalize();
}

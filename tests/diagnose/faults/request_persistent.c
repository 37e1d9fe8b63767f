/* A persistent send is started once more than it is waited for.
 * @expect error leak 0
 * @says MPI_Send_init at .*, by MPI_Start */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int value = 0;
    MPI_Request request;
    if (rank == 0) {
        MPI_Send_init(&value, 1, MPI_INT, 1, 0, WORLD, &request); /* @site */
        MPI_Start(&request);                                      /* @site */
        if (!faulty)
            MPI_Wait(&request, MPI_STATUS_IGNORE);
    } else {
        MPI_Recv(&value, 1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
    }
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

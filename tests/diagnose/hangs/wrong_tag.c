/* A wrong tag on a named communicator. Rank 2 waits behind rank 0, and rank 3 in the barrier.
 * @hangs @ranks 4
 * @expect error deadlock 0 1
 * @says rank 0 has waited [\d.]+ s in MPI_Recv at \S+ for tag 7 from rank 1 on "halo"\n
 * @says \nrank 1 waits in MPI_Barrier at \S+\n
 * @says likely cause: rank 1 sent tag 8 to rank 0 on "halo" at \S+, and nobody received it
 * @says rank 2 only waits for these two, in MPI_Recv
 * @says rank 3 only waits for these two, in MPI_Barrier */
#include "../case.h"

int main(int argc, char **argv)
{
    int value = 0;
    MPI_Comm halo;
    start(argc, argv);
    MPI_Comm_dup(WORLD, &halo);
    MPI_Comm_set_name(halo, "halo");
    if (rank == 0) {
        MPI_Recv(&value, 1, MPI_INT, 1, 7, halo, MPI_STATUS_IGNORE); /* @site */
        MPI_Send(&value, 1, MPI_INT, 2, 7, halo);
    } else if (rank == 1) {
        MPI_Send(&value, 1, MPI_INT, 0, faulty ? 8 : 7, halo); /* @site */
    } else if (rank == 2) {
        MPI_Recv(&value, 1, MPI_INT, 0, 7, halo, MPI_STATUS_IGNORE);
    }
    MPI_Barrier(WORLD); /* @site */
    MPI_Comm_free(&halo);
    return MPI_Finalize();
}

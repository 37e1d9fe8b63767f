/* In a chain of ranks, the last expects too much from the one before it.
 * @ranks 3
 * @expect error collective-mismatch 1 2
 * @says rank 1 sends 8 bytes
 * @says rank 2 expects 12 bytes */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int out[8] = {0}, in[8], at[] = {0, 4};
    int sent[] = {1, 2}, room[] = {faulty && rank == 2 ? 3 : 2, 1};
    MPI_Comm chain;
    MPI_Cart_create(WORLD, 1, &size, (int[]){0}, 0, &chain);
    MPI_Neighbor_alltoallv(out, sent, at, MPI_INT, in, room, at, MPI_INT, chain); /* @site */
    MPI_Comm_free(&chain);
    return MPI_Finalize();
}

/* One pair of ranks disagrees in an all-to-all with uneven counts.
 * @expect error collective-mismatch 0 1
 * @says rank 1 sends 8 bytes
 * @says rank 0 expects 12 bytes */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int out[8] = {0}, in[8], at[] = {0, 4};
    int sent[] = {rank + 1, rank + 1}, room[] = {1, faulty && rank == 0 ? 3 : 2};
    MPI_Alltoallv(out, sent, at, MPI_INT, in, room, at, MPI_INT, WORLD); /* @site */
    return MPI_Finalize();
}

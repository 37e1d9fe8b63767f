/* Two groups may send different amounts, but each must expect the other's.
 * @expect error collective-mismatch 0 1
 * @says rank 0 sends 4 bytes */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int out[2] = {0}, in[2];
    MPI_Comm both;
    MPI_Intercomm_create(MPI_COMM_SELF, 0, WORLD, 1 - rank, 0, &both);
    int room = faulty ? 2 : 2 - rank;
    MPI_Allgather(out, rank + 1, MPI_INT, in, room, MPI_INT, both); /* @site */
    MPI_Comm_free(&both);
    return MPI_Finalize();
}

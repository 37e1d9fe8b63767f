/* The root's array has too small a count for one rank.
 * @ranks 3
 * @expect error collective-mismatch 0 2
 * @says rank 2 sends 12 bytes
 * @says rank 0 expects 8 bytes */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int mine[3] = {0}, all[9], counts[] = {1, 2, faulty ? 2 : 3}, at[] = {0, 3, 6};
    MPI_Gatherv(mine, rank + 1, MPI_INT, all, counts, at, MPI_INT, 0, WORLD); /* @site */
    return MPI_Finalize();
}

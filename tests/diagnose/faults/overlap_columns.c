/* Columns of a matrix interleave and do not overlap, but a row crosses them.
 * @expect error buffer-overlap 0 1
 * @says with holes */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int grid[6][6] = {{0}}, out[6] = {0}, peer = 1 - rank;
    MPI_Datatype column;
    MPI_Request requests[3];
    MPI_Type_vector(6, 1, 6, MPI_INT, &column);
    MPI_Type_commit(&column);
    MPI_Irecv(&grid[0][0], 1, column, peer, 0, WORLD, &requests[0]);
    MPI_Irecv(&grid[0][5], 1, column, peer, 1, WORLD, &requests[1]);           /* @site */
    MPI_Irecv(&grid[3][1], 4 + faulty, MPI_INT, peer, 2, WORLD, &requests[2]); /* @site */
    for (int tag = 0; tag < 3; tag++)
        MPI_Send(out, tag < 2 ? 6 : 4 + faulty, MPI_INT, peer, tag, WORLD);
    MPI_Waitall(3, requests, MPI_STATUSES_IGNORE);
    MPI_Type_free(&column);
    return MPI_Finalize();
}

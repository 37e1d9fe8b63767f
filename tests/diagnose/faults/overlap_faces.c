/* A face of a cube is received while an indexed set of its cells is sent.
 * @expect error buffer-overlap 0 1 */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    double cube[4][5][6] = {{{0}}};
    int peer = 1 - rank, sizes[] = {4, 5, 6}, part[] = {2, 3, 1}, from[] = {1, 1, 5};
    int cells[] = {0, faulty ? 46 : 42, 115}, lengths[] = {1, 2, 3};
    MPI_Datatype in, out;
    MPI_Type_create_subarray(3, sizes, part, from, MPI_ORDER_C, MPI_DOUBLE, &in);
    MPI_Type_indexed(3, lengths, cells, MPI_DOUBLE, &out);
    MPI_Type_commit(&in);
    MPI_Type_commit(&out);
    MPI_Type_set_name(in, "face");
    MPI_Sendrecv(cube, 1, out, peer, 0, cube, 1, in, peer, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
    MPI_Type_free(&in);
    MPI_Type_free(&out);
    return MPI_Finalize();
}

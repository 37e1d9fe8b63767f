/* A copy of a datatype's handle is used after the free. It works, as another type is built on it.
 * @optimised
 * @ranks 1
 * @expect error mpi-error 0
 * @says with sendtype \w+1, which MPI_Type_free at freed_datatype.c:\d+ had freed */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int out[2] = {0}, in[2];
    MPI_Datatype pair, pairs;
    MPI_Type_contiguous(2, MPI_INT, &pair);
    MPI_Type_commit(&pair);
    MPI_Type_contiguous(2, pair, &pairs);
    MPI_Datatype copy = pair;
    MPI_Type_free(&pair);
    if (!faulty) { /* MPI hands the same value out again */
        int count;
        MPI_Type_get_contents(pairs, 1, 0, 1, &count, NULL, &copy);
        MPI_Type_commit(&copy);
    }
    MPI_Sendrecv(out, 1, copy, 0, 0, in, 2, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
    if (!faulty)
        MPI_Type_free(&copy);
    MPI_Type_free(&pairs);
    return MPI_Finalize();
}

/* Every rank has joined a reduction whose operator never returns. Nobody is missing.
 * @hangs @full
 * @expect warning|error straggler 0 1
 * @says ranks 0 and 1 are slow or stuck inside MPI
 * @never deadlock */
#include "../case.h"

static void combine(void *in, void *inout, int *count, MPI_Datatype *type)
{
    (void)in, (void)inout, (void)count, (void)type;
    while (faulty)
        sleep(1);
}

int main(int argc, char **argv)
{
    int sum;
    MPI_Op op;
    start(argc, argv);
    MPI_Op_create(combine, 1, &op);
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, op, WORLD); /* @site */
    MPI_Op_free(&op);
    return MPI_Finalize();
}

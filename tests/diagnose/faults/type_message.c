/* Floats are received as integers, from any source.
 * @expect error type-mismatch 0 1
 * @says element 0 is sent as MPI_FLOAT but received as MPI_INT */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    _Alignas(float) char values[4 * sizeof(float)] =
        ""; /* has no type that could be at fault too */
    MPI_Datatype type = faulty ? MPI_INT : MPI_FLOAT;
    if (rank == 0)
        MPI_Send(values, 1, MPI_FLOAT, 1, 0, WORLD); /* @site */
    else
        MPI_Recv(values, 4, type, MPI_ANY_SOURCE, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
    return MPI_Finalize();
}

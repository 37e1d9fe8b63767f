/* Integers are broadcast to a rank that takes them for floats.
 * @expect error type-mismatch 0 1
 * @says sent as MPI_INT but received as MPI_FLOAT */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    _Alignas(int) char values[4 * sizeof(int)] = ""; /* has no type that could be at fault too */
    MPI_Bcast(values, 4, faulty && rank ? MPI_FLOAT : MPI_INT, 0, WORLD); /* @site */
    return MPI_Finalize();
}

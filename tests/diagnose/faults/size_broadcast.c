/* A receiver expects more than the root sends, which only a plain receive may do.
 * @expect error collective-mismatch 0 1
 * @says rank 0 sends 16 bytes \(4 MPI_INT\)
 * @says rank 1 expects 32 bytes */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int values[8] = {0};
    MPI_Bcast(values, faulty && rank ? 8 : 4, MPI_INT, 0, WORLD); /* @site */
    return MPI_Finalize();
}

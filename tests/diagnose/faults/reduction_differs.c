/* One rank of three takes the maximum where the others add.
 * @ranks 3
 * @expect error collective-mismatch 1
 * @says ranks 0 and 2: MPI_SUM
 * @says rank 1: MPI_MAX */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int sum;
    MPI_Op op = faulty && rank == 1 ? MPI_MAX : MPI_SUM;
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, op, WORLD); /* @site */
    return MPI_Finalize();
}

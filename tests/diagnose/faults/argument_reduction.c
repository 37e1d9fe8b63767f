/* MPI_CHAR is for text, and has no sum.
 * @expect warning mpi-error 0 1
 * @says MPI_SUM, which is not defined for MPI_CHAR */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    char one = 1, sum;
    MPI_Allreduce(&one, &sum, 1, faulty ? MPI_CHAR : MPI_SIGNED_CHAR, MPI_SUM, WORLD); /* @site */
    return MPI_Finalize();
}

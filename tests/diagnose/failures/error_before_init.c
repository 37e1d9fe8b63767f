/* A call comes before MPI_Init. Only one rank runs, since a launcher kills the slower ones.
 * @ranks 1
 * @expect error mpi-error 0
 * @says called MPI_Comm_rank at \S+ before MPI_Init */
#include "../case.h"

int main(int argc, char **argv)
{
    if (argc < 2)
        MPI_Comm_rank(WORLD, &rank); /* @site */
    start(argc, argv);
    return MPI_Finalize();
}

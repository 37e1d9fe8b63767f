/* A size in bytes is cut to an int.
 * @expect error mpi-error 0
 * @says with count -1294967296, but a count must be 0 or more; it may be 3000000000 */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    char data[8];
    size_t bytes = faulty ? 3000000000 : sizeof data;
    if (rank == 0)
        MPI_Send(data, (int)bytes, MPI_CHAR, 1, 0, WORLD); /* @site */
    else
        MPI_Recv(data, sizeof data, MPI_CHAR, 0, 0, WORLD, MPI_STATUS_IGNORE); /* @site? */
    return MPI_Finalize();
}

/* A receive is too short, and the job ends.
 * @expect error truncation 0 1
 * @says rank 0 sent 80 bytes \(20 MPI_INT\) with tag 3
 * @says rank 1 has room for 40 bytes \(10 MPI_INT\)
 * @says ended the job */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int values[20] = {0};
    if (rank == 0)
        MPI_Send(values, 20, MPI_INT, 1, 3, WORLD); /* @site */
    else
        MPI_Recv(values, faulty ? 10 : 20, MPI_INT, 0, 3, WORLD, MPI_STATUS_IGNORE); /* @site */
    return MPI_Finalize();
}

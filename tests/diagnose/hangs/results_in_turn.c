/* The root takes results in the order of rank, and rank 2 has none. Rank 3's is only next in line.
 * @hangs @ranks 4
 * @expect error deadlock 0 2
 * @says likely cause: rank 2 went on to finalize without sending that message
 * @never rank 3 sen */
#include "../case.h"

int main(int argc, char **argv)
{
    double result = 1;
    start(argc, argv);
    if (rank == 0)
        for (int worker = 1; worker < size; worker++)
            MPI_Recv(&result, 1, MPI_DOUBLE, worker, 3, WORLD, MPI_STATUS_IGNORE); /* @site */
    else if (!faulty || rank != 2)
        MPI_Send(&result, 1, MPI_DOUBLE, 0, 3, WORLD);
    return MPI_Finalize(); /* @site */
}

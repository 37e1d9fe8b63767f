/* Prints its rank: a program, or a plug-in for host.c. */
#include <mpi.h>
#include <stdio.h>

int run(void)
{
    int rank = -1;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    printf("rank %d\n", rank);
    return MPI_Finalize();
}

int main(void)
{
    return run();
}

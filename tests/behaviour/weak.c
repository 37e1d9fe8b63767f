/* A library that looks for MPI by a weak symbol, in its constructor and later. */
#include <stdio.h>

int MPI_Comm_rank(long comm, int *rank) __attribute__((weak));

__attribute__((constructor)) static void look_early(void)
{
    printf("constructor %d\n", MPI_Comm_rank != NULL);
}

int run(void)
{
    printf("later %d\n", MPI_Comm_rank != NULL);
    return 0;
}

#include <mpi.h>
#include <stddef.h>

static void store(volatile int *place)
{
    *place = 1;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    store(NULL);
    return 0;
}

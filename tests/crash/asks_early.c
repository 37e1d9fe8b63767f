/* A library that calls MPI from its constructor, as Open MPI's C++ bindings do. */
#include <mpi.h>

__attribute__((constructor)) static void ask(void)
{
    int started;
    MPI_Initialized(&started);
}

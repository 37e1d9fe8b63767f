/* Has SIZE bytes of thread-local data, which glibc takes out of every thread's stack. */
#include <mpi.h>

#ifndef SIZE
#define SIZE 1
#endif

__thread volatile char scratch[SIZE];

int main(void)
{
    int started;
    MPI_Initialized(&started);
    return scratch[0];
}

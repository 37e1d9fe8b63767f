/* Opens two boxes, overfills the first and leaks the second. With -DWITH_MPI it also calls MPI. */
#include "toy.h"
#include <errno.h>
#include <stdio.h>
#ifdef WITH_MPI
#include <mpi.h>
#endif

int main(void)
{
#ifdef WITH_MPI
    MPI_Init(NULL, NULL);
#endif
    struct toy_box *closed, *leaked;
    toy_open("closed", &closed);
    toy_open("leaked", &leaked);
    int fitted = toy_put(closed, 60);
    int refused = toy_put(closed, 70);
    printf("%d %d %d\n", fitted, refused, errno == ENOSPC);
    toy_close(closed);
#ifdef WITH_MPI
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
#endif
    return 0;
}

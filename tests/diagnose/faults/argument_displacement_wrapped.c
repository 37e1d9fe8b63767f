/* Byte offsets are summed in an int, and the third wraps. The memory that it then points to happens
 * to be mapped, so nothing crashes. The twin counts in larger units.
 * @ranks 3
 * @expect error mpi-error 0
 * @says displs\[2\] = -1894967296: that is 2400000000 wrapped around */
#include "../case.h"

#include <sys/mman.h>

int main(int argc, char **argv)
{
    start(argc, argv);
    const size_t slab = 1200000000, unit = faulty ? 1 : sizeof(double);
    char *space = mmap(NULL, 5 * slab, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    char *all = space + 2 * slab;
    double mine = rank;
    int counts[] = {1, 1, 1}, displs[3];
    for (int i = 0; i < 3; i++)
        displs[i] = (int)(i * slab / unit);
    MPI_Datatype type = faulty ? MPI_CHAR : MPI_DOUBLE;
    MPI_Gatherv(&mine, 1, type, all, counts, displs, type, 0, WORLD); /* @site */
    return MPI_Finalize();
}

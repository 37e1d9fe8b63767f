/* A window is made over a null pointer, which only some MPIs refuse.
 * @optimised
 * @expect warning|error mpi-error 0
 * @says with a null pointer as base, for 16 bytes */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int memory[4], *base = faulty && rank == 0 ? NULL : memory;
    MPI_Win window;
    MPI_Win_create(base, sizeof(memory), sizeof(int), MPI_INFO_NULL, WORLD, &window); /* @site */
    MPI_Win_free(&window);
    return MPI_Finalize();
}

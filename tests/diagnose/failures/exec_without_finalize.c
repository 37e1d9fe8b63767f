/* One rank becomes another program while the other still needs it.
 * @expect error early-exit 1
 * @says rank 1 became the program .*false.*, by exec */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    MPI_Barrier(WORLD); /* @site */
    if (faulty && rank == 1)
        execlp("false", "false", (char *)NULL);
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

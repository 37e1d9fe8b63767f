/* A reply is left out. The order of sends and receives is right: it has worked before.
 * @hangs @full
 * @expect error deadlock 0 1
 * @never likely cause */
#include "../case.h"

int main(int argc, char **argv)
{
    int value = 0;
    start(argc, argv);
    for (int step = 0; step < 4; step++) {
        if (rank == 0)
            MPI_Send(&value, 1, MPI_INT, 1, 0, WORLD);
        MPI_Recv(&value, 1, MPI_INT, 1 - rank, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
        if (rank == 1 && !(faulty && step == 2))
            MPI_Send(&value, 1, MPI_INT, 0, 0, WORLD);
    }
    return MPI_Finalize();
}

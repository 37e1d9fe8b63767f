/* Rank 1 runs far ahead of rank 0, which is killed as if its memory had run out.
 * @ranks 3
 * @expect error killed 0
 * @says rank 0 had a backlog of 399[0-9][0-9] messages
 * @says rank 1 ran ahead: it sent all of them in MPI_Send */
#include "../case.h"
#include <signal.h>

int main(int argc, char **argv)
{
    char item[64] = "";
    start(argc, argv);
    int sent = faulty ? 40000 : 10;
    for (int i = 0; rank == 1 && i < sent; i++)
        MPI_Send(item, sizeof item, MPI_CHAR, 0, 1, WORLD); /* @site */
    if (faulty && rank == 1)
        MPI_Send(NULL, 0, MPI_CHAR, 0, 2, WORLD);
    if (faulty && rank == 0)
        MPI_Recv(NULL, 0, MPI_CHAR, 1, 2, WORLD, MPI_STATUS_IGNORE);
    for (int i = 0; rank == 0 && i < 10; i++)
        MPI_Recv(item, sizeof item, MPI_CHAR, 1, 1, WORLD, MPI_STATUS_IGNORE); /* @site? */
    if (faulty && rank == 0)
        raise(SIGKILL);
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

/* A receive from any source is on the wrong communicator. Only the sender shares the blame.
 * @hangs @ranks 3
 * @expect error deadlock 0 2
 * @says for tag 5 from any rank on MPI_COMM_WORLD
 * @says rank 2 sent tag 5 to rank 0 on "copy" */
#include "../case.h"

int main(int argc, char **argv)
{
    int value = 0;
    MPI_Comm copy;
    start(argc, argv);
    MPI_Comm_dup(WORLD, &copy);
    MPI_Comm_set_name(copy, "copy");
    MPI_Comm listened = faulty ? WORLD : copy;
    if (rank == 0)
        MPI_Recv(&value, 1, MPI_INT, MPI_ANY_SOURCE, 5, listened, MPI_STATUS_IGNORE); /* @site */
    if (rank == 2)
        MPI_Send(&value, 1, MPI_INT, 0, 5, copy); /* @site */
    MPI_Barrier(WORLD);                           /* @site */
    MPI_Comm_free(&copy);
    return MPI_Finalize();
}

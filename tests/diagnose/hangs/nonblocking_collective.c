/* A rank wants a message before it joins the collective that the sender waits for.
 * @hangs
 * @expect error deadlock 0 1
 * @says in MPI_Wait at \S+ for MPI_Iallreduce at */
#include "../case.h"

int main(int argc, char **argv)
{
    int value = 0, sum;
    MPI_Request request;
    start(argc, argv);
    if (rank == 1 && faulty)
        MPI_Recv(&value, 1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);   /* @site */
    MPI_Iallreduce(&value, &sum, 1, MPI_INT, MPI_SUM, WORLD, &request); /* @site */
    MPI_Wait(&request, MPI_STATUS_IGNORE);                              /* @site */
    if (rank == 0)
        MPI_Send(&value, 1, MPI_INT, 1, 0, WORLD);
    else if (!faulty)
        MPI_Recv(&value, 1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
    return MPI_Finalize();
}

/* The master expects a result from itself too, and the workers finalize.
 * @hangs @ranks 3
 * @expect error deadlock 0 1 2
 * @says for any tag from any rank
 * @never likely cause
 * @says no rank is left to send: ranks 1 and 2 went on to finalize without sending that message */
#include "../case.h"

int main(int argc, char **argv)
{
    int value = 0;
    MPI_Status status;
    start(argc, argv);
    for (int got = !faulty; rank == 0 && got < size; got++)
        MPI_Recv(&value, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &status); /* @site */
    if (rank)
        MPI_Send(&value, 1, MPI_INT, 0, rank, WORLD);
    return MPI_Finalize(); /* @site */
}

/* Only the ranks that want the new communicator split.
 * @hangs @ranks 3
 * @expect error deadlock 0 1 2
 * @says rank 0 went on to finalize without calling MPI_Comm_split */
#include "../case.h"

int main(int argc, char **argv)
{
    MPI_Comm workers = MPI_COMM_NULL;
    start(argc, argv);
    if (rank || !faulty)
        MPI_Comm_split(WORLD, rank ? 0 : MPI_UNDEFINED, 0, &workers); /* @site */
    if (rank)
        MPI_Comm_free(&workers);
    return MPI_Finalize(); /* @site */
}

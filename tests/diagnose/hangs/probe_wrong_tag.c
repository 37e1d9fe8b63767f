/* A probe looks for another tag than a synchronous send has.
 * @hangs
 * @expect error deadlock 0 1
 * @says in MPI_Probe at \S+ for tag 4 from rank 1
 * @says rank 1 sends tag 5 to rank 0 */
#include "../case.h"

int main(int argc, char **argv)
{
    int value = 0;
    start(argc, argv);
    if (rank == 0) {
        MPI_Probe(1, faulty ? 4 : 5, WORLD, MPI_STATUS_IGNORE); /* @site */
        MPI_Recv(&value, 1, MPI_INT, 1, 5, WORLD, MPI_STATUS_IGNORE);
    } else {
        MPI_Ssend(&value, 1, MPI_INT, 0, 5, WORLD); /* @site */
    }
    return MPI_Finalize();
}

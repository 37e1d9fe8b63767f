/* All workers answer with another tag than the root listens for, and finalize.
 * @hangs @ranks 3 @full
 * @expect error deadlock 0 1 2
 * @says perhaps only next in line: rank . sent tag 2 to rank 0 */
#include "../case.h"

int main(int argc, char **argv)
{
    int result = 1;
    start(argc, argv);
    for (int left = size - 1; rank == 0 && left; left--)
        MPI_Recv(&result, 1, MPI_INT, MPI_ANY_SOURCE, 1, WORLD, MPI_STATUS_IGNORE); /* @site */
    if (rank)
        MPI_Send(&result, 1, MPI_INT, 0, 1 + faulty, WORLD); /* @site */
    return MPI_Finalize();                                   /* @site */
}

/* Every rank sends to the right, and also listens to the right.
 * @hangs @ranks 3 @full
 * @expect error deadlock 0 1 2
 * @says likely cause: rank . sent tag 0 to rank . */
#include "../case.h"

int main(int argc, char **argv)
{
    int value = 0;
    MPI_Request request;
    start(argc, argv);
    int right = (rank + 1) % size, left = (rank + size - 1) % size;
    MPI_Isend(&rank, 1, MPI_INT, right, 0, WORLD, &request);                          /* @site */
    MPI_Recv(&value, 1, MPI_INT, faulty ? right : left, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    return MPI_Finalize();
}

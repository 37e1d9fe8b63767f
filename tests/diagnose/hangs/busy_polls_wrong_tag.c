/* Both ranks work between their polls, so nothing is certain, but the tags do not match.
 * @hangs @full
 * @expect warning|error deadlock 0 1
 * @never buffered
 * @says possible deadlock
 * @says the work between polls on ranks 0 and 1 may yet end this */
#include "../case.h"

int main(int argc, char **argv)
{
    int in, done = 0;
    MPI_Request request;
    start(argc, argv);
    int tag = faulty ? rank : 0;
    MPI_Irecv(&in, 1, MPI_INT, 1 - rank, tag, WORLD, &request); /* @site */
    MPI_Send(&rank, 1, MPI_INT, 1 - rank, tag, WORLD);          /* @site */
    while (!done) {
        for (volatile int work = 0; work < 1000000; work++)
            continue;
        MPI_Test(&request, &done, MPI_STATUS_IGNORE); /* @site */
    }
    return MPI_Finalize();
}

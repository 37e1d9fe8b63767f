/* Each rank's worker thread receives first, while its main thread waits to join it.
 * @hangs
 * @expect error deadlock 0 1 */
#include "../case.h"
#include <pthread.h>

static void *work(void *unused)
{
    int value = 0;
    if (!faulty && rank == 0)
        MPI_Send(&value, 1, MPI_INT, 1, 0, WORLD);
    MPI_Recv(&value, 1, MPI_INT, 1 - rank, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
    if (rank == 1)
        MPI_Send(&value, 1, MPI_INT, 0, 0, WORLD);
    return unused;
}

int main(int argc, char **argv)
{
    int provided;
    pthread_t worker;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    take_place(argc, argv);
    pthread_create(&worker, NULL, work, NULL);
    pthread_join(worker, NULL);
    return MPI_Finalize();
}

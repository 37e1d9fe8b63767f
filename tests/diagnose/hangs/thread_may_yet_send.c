/* The main threads wait for each other, but a thread that has made no call yet will send.
 * @hangs
 * @expect warning|error straggler 0
 * @says has a thread that is busy outside MPI
 * @never deadlock */
#include "../case.h"
#include <pthread.h>

static void *work(void *unused)
{
    while (faulty)
        sleep(1);
    MPI_Send(&rank, 1, MPI_INT, 1, 0, WORLD);
    return unused;
}

int main(int argc, char **argv)
{
    int provided, value;
    pthread_t worker;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    take_place(argc, argv);
    bool has_worker = rank == 0;
    if (has_worker)
        pthread_create(&worker, NULL, work, NULL);
    MPI_Recv(&value, 1, MPI_INT, 1 - rank, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
    if (has_worker)
        pthread_join(worker, NULL);
    else
        MPI_Send(&value, 1, MPI_INT, 0, 0, WORLD);
    return MPI_Finalize();
}

/* Two threads of rank 0 are in barriers on one communicator, and rank 1 waits for a message that
 * follows them. In the twin each thread has a communicator of its own.
 * @optimised
 * @hangs
 * @expect error thread-level 0
 * @says two threads of rank 0 were in collectives on MPI_COMM_WORLD at once
 * @also error deadlock */
#include "../case.h"
#include <pthread.h>

static void *meet(void *comm)
{
    MPI_Barrier(*(MPI_Comm *)comm); /* @site */
    return NULL;
}

int main(int argc, char **argv)
{
    int provided, value = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    take_place(argc, argv);
    MPI_Comm world = WORLD, copy;
    MPI_Comm_dup(WORLD, &copy);
    if (faulty && rank == 1)
        MPI_Recv(&value, 1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
    pthread_t worker;
    pthread_create(&worker, NULL, meet, faulty ? &world : &copy);
    meet(&world);
    pthread_join(worker, NULL);
    MPI_Comm_free(&copy);
    return MPI_Finalize();
}

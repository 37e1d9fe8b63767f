/* A worker thread communicates, though only the main thread may. Queries are left alone.
 * @optimised
 * @expect error thread-level 1
 * @says thread 1 of rank 1 called MPI_Recv .*MPI_THREAD_FUNNELED allows only the main thread */
#include "../case.h"
#include <pthread.h>

static void *work(void *value)
{
    int finalized;
    MPI_Info info;
    MPI_Finalized(&finalized);
    MPI_Info_create(&info);
    MPI_Info_free(&info);
    if (faulty)
        MPI_Recv(value, 1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
    return NULL;
}

int main(int argc, char **argv)
{
    int provided, value = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    take_place(argc, argv);
    if (rank == 0) {
        MPI_Send(&value, 1, MPI_INT, 1, 0, WORLD);
    } else {
        pthread_t worker;
        pthread_create(&worker, NULL, work, &value);
        pthread_join(worker, NULL);
        if (!faulty)
            MPI_Recv(&value, 1, MPI_INT, 0, 0, WORLD, MPI_STATUS_IGNORE);
    }
    return MPI_Finalize();
}

/* One thread is in a reduction, whose operation waits for another thread's call. In the twin the
 * threads take turns under a lock, as fast as they can.
 * @optimised
 * @ranks 1
 * @expect error thread-level 0
 * @says two threads of rank 0 were in MPI at once, which MPI_THREAD_SERIALIZED forbids
 * @says thread 1 called MPI_\w+ .* while thread 0 was in MPI_Reduce_local */
#include "../case.h"
#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void *exchange(void *unused)
{
    int out = 0, in, flag;
    for (int step = 0; step < (faulty ? 1 : 2000); step++) {
        pthread_mutex_lock(&lock);
        MPI_Sendrecv(&out, 1, MPI_INT, 0, 0, &in, 1, MPI_INT, 0, 0, WORLD, /* @site? */
                     MPI_STATUS_IGNORE);
        pthread_mutex_unlock(&lock);
        for (int poll = 0; poll < 3; poll++) {
            pthread_mutex_lock(&lock);
            MPI_Iprobe(0, 1, WORLD, &flag, MPI_STATUS_IGNORE); /* @site? */
            pthread_mutex_unlock(&lock);
        }
    }
    return unused;
}

static void run_worker(void *in, void *out, int *count, MPI_Datatype *type)
{
    (void)in, (void)out, (void)count, (void)type;
    pthread_t worker;
    usleep(100);
    pthread_create(&worker, NULL, exchange, NULL);
    if (!faulty)
        exchange(NULL);
    pthread_join(worker, NULL);
    usleep(100);
}

int main(int argc, char **argv)
{
    int provided, in = 0, out = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
    take_place(argc, argv);
    MPI_Op op;
    MPI_Op_create(run_worker, 1, &op);
    if (faulty)
        MPI_Reduce_local(&in, &out, 1, MPI_INT, op); /* @site */
    else
        run_worker(NULL, NULL, NULL, NULL);
    MPI_Op_free(&op);
    return MPI_Finalize();
}

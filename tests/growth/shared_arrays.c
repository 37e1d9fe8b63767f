/* Each thread posts a long array of receives and small sends, which MPI gives one value. It
 * completes half of them, and then the other half of the next thread's array. */
#include <mpi.h>
#include <pthread.h>
#include <stdint.h>

enum {
    THREADS = 3,
    COUNT = 200,
    ROUNDS = 10
};

static MPI_Request requests[THREADS][COUNT];
static pthread_barrier_t barrier;

static void complete_half(MPI_Request *array)
{
    for (int i = 0, index; i < COUNT / 2; i++)
        MPI_Waitany(COUNT, array, &index, MPI_STATUS_IGNORE);
    pthread_barrier_wait(&barrier);
}

static void *work(void *argument)
{
    int own = (int)(intptr_t)argument;
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < COUNT; i += 2) {
            MPI_Irecv(NULL, 0, MPI_INT, 0, own, MPI_COMM_WORLD, &requests[own][i]);
            MPI_Isend(NULL, 0, MPI_INT, 0, own, MPI_COMM_WORLD, &requests[own][i + 1]);
        }
        complete_half(requests[own]);
        complete_half(requests[(own + 1) % THREADS]);
    }
    return NULL;
}

int main(int argc, char **argv)
{
    int level;
    pthread_t threads[THREADS];
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &level);
    pthread_barrier_init(&barrier, NULL, THREADS);
    for (intptr_t i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, work, (void *)i);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    MPI_Finalize();
    return 0;
}

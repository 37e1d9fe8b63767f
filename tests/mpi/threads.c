/* Threads of 1 rank make and free handles at once, so that each gets values that another has just
 * had. A thread's number is its tag and its count. */
#include <mpi.h>
#include <pthread.h>

enum {
    THREADS = 4,
    ROUNDS = 1500
};

static void *work(void *argument)
{
    int number = *(int *)argument, in[THREADS + 1] = {0}, out[THREADS + 1];
    for (int round = 0; round < ROUNDS; round++) {
        MPI_Datatype type;
        MPI_Request requests[3];
        MPI_Type_contiguous(number, MPI_INT, &type);
        MPI_Type_commit(&type);
        MPI_Irecv(out, 1, type, 0, number, MPI_COMM_WORLD, &requests[0]);
        MPI_Isend(in, 1, type, 0, number, MPI_COMM_WORLD, &requests[1]);
        MPI_Isend(in, 1, type, MPI_PROC_NULL, number, MPI_COMM_WORLD, &requests[2]);
        MPI_Request copies[] = {requests[0], requests[1], requests[2]};
        MPI_Waitall(3, round % 2 ? copies : requests, MPI_STATUSES_IGNORE);
        MPI_Type_free(&type);
    }
    return NULL;
}

int main(void)
{
    int provided, numbers[THREADS];
    pthread_t threads[THREADS];
    MPI_Init_thread(NULL, NULL, MPI_THREAD_MULTIPLE, &provided);
    for (int i = 0; i < THREADS; i++) {
        numbers[i] = i + 1;
        pthread_create(&threads[i], NULL, work, &numbers[i]);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    return MPI_Finalize();
}

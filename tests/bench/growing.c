/* growing LOOP COUNT: work whose trace must not grow faster than it does. One rank prints
 * nanoseconds per turn. */
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static int count;
static pthread_barrier_t barrier;

static void waitany_loop(void)
{
    MPI_Request *requests = calloc(count, sizeof(MPI_Request));
    for (int i = 0; i < count; i++)
        MPI_Irecv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_SELF, &requests[i]);
    for (int i = 0, index; i < count; i++) {
        MPI_Send(NULL, 0, MPI_INT, 0, 0, MPI_COMM_SELF);
        MPI_Waitany(count, requests, &index, MPI_STATUS_IGNORE);
    }
    free(requests);
}

static void wtime_loop(void)
{
    for (int i = 0; i < count; i++)
        MPI_Wtime();
}

static void error_loop(void)
{
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    for (int i = 0; i < count; i++)
        if (MPI_Send(NULL, 0, MPI_INT, 1 + i % 1000, 0, MPI_COMM_WORLD) == MPI_SUCCESS)
            abort();
}

static void *call_once(void *unused)
{
    MPI_Send(NULL, 0, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD);
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    return unused;
}

/* Also prints the KiB that the trace takes while all threads are alive. */
static void thread_loop(void)
{
    pthread_t *threads = calloc(count, sizeof *threads);
    pthread_barrier_init(&barrier, NULL, count + 1);
    for (int i = 0; i < count; i++)
        if (pthread_create(&threads[i], NULL, call_once, NULL) != 0)
            abort();
    pthread_barrier_wait(&barrier);
    if (system("du -sk .") != 0)
        abort();
    pthread_barrier_wait(&barrier);
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
    free(threads);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } loops[] = {{"waitany", waitany_loop},
                 {"wtime", wtime_loop},
                 {"errors", error_loop},
                 {"threads", thread_loop}};
    void (*run)(void) = NULL;
    for (size_t i = 0; argc == 3 && i < sizeof loops / sizeof *loops; i++)
        if (strcmp(argv[1], loops[i].name) == 0)
            run = loops[i].run;
    if (!run) {
        fputs("usage: growing waitany|wtime|errors|threads COUNT\n", stderr);
        return 2;
    }
    count = atoi(argv[2]);

    int level = run == thread_loop ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE;
    MPI_Init_thread(&argc, &argv, level, &level);
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    run();
    clock_gettime(CLOCK_MONOTONIC, &end);
    printf("ns %f\n", ((end.tv_sec - start.tv_sec) * 1e9 + (end.tv_nsec - start.tv_nsec)) / count);
    MPI_Finalize();
    return 0;
}

/* calls LOOP COUNT [THREADS]: times a loop of MPI calls. Each rank prints nanoseconds per turn.
 * Counts and tags keep changing, so that a tracer wins nothing by folding equal calls. */
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    MAX_COUNT = 16,
    MAX_THREADS = 8
};

static long turns;
static int rank, size;

static int count_for(long turn)
{
    return 1 + (int)(turn * 7 % MAX_COUNT);
}

static int tag_for(long turn)
{
    return (int)(turn * 37 % 1021);
}

static void send_loop(void)
{
    int data[MAX_COUNT] = {0};
    for (long turn = 0; turn < turns; turn++)
        MPI_Send(data, count_for(turn), MPI_INT, MPI_PROC_NULL, tag_for(turn), MPI_COMM_WORLD);
}

static __attribute__((noinline)) void send_under(int frames)
{
    frames > 1 ? send_under(frames - 1) : send_loop();
    __asm__ volatile(""); /* no tail call */
}

/* With main() and time_loop(), the send has at least 20 frames above it. */
static void deep_loop(void)
{
    send_under(19);
}

static void exchange(int from, int to)
{
    int in[MAX_COUNT], out[MAX_COUNT] = {0};
    MPI_Request requests[2];
    for (long turn = 0; turn < turns; turn++) {
        MPI_Irecv(in, count_for(turn), MPI_INT, from, tag_for(turn), MPI_COMM_WORLD, &requests[0]);
        MPI_Isend(out, count_for(turn), MPI_INT, to, tag_for(turn), MPI_COMM_WORLD, &requests[1]);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    }
}

static void self_loop(void)
{
    exchange(rank, rank);
}

static void ring_loop(void)
{
    exchange((rank + size - 1) % size, (rank + 1) % size);
}

static void poll_loop(void)
{
    int found;
    for (long turn = 0; turn < turns; turn++)
        MPI_Iprobe(MPI_ANY_SOURCE, 7, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
}

static const struct loop {
    const char *name;
    void (*run)(void);
} loops[] = {{"send", send_loop},
             {"deep", deep_loop},
             {"self", self_loop},
             {"ring", ring_loop},
             {"poll", poll_loop}};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1e9 + time.tv_nsec;
}

static void *time_loop(void *loop)
{
    double start = now();
    ((const struct loop *)loop)->run();
    printf("ns %f\n", (now() - start) / turns);
    return NULL;
}

static void time_threads(const struct loop *loop, int count)
{
    pthread_t threads[MAX_THREADS];
    for (int i = 0; i < count; i++)
        pthread_create(&threads[i], NULL, time_loop, (void *)loop);
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}

int main(int argc, char **argv)
{
    const struct loop *loop = NULL;
    for (size_t i = 0; argc > 2 && i < sizeof loops / sizeof *loops; i++)
        if (strcmp(argv[1], loops[i].name) == 0)
            loop = &loops[i];
    int threads = argc > 3 ? atoi(argv[3]) : 0, provided;
    if (!loop || threads > MAX_THREADS) {
        fputs("usage: calls send|deep|self|ring|poll COUNT [THREADS]\n", stderr);
        return 2;
    }
    turns = atol(argv[2]);

    MPI_Init_thread(&argc, &argv, threads ? MPI_THREAD_MULTIPLE : MPI_THREAD_SINGLE, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Barrier(MPI_COMM_WORLD);
    if (threads)
        time_threads(loop, threads);
    else
        time_loop((void *)loop);
    MPI_Finalize();
    return 0;
}

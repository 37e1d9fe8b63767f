/* Each rank goes to the place that its own argument names, and stays there. It first writes its pid
 * to the file pid.RANK. */
#include <mpi.h>
#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define KEPT __attribute__((noinline, used))

static volatile int forever = 1;

KEPT static void *compute(void *unused)
{
    // clang-format off
    while (forever) continue; /* computes */
    // clang-format on
    return unused;
}

KEPT static void nap(void)
{
    while (forever)
        usleep(1000); /* naps */
}

KEPT static void read_pipe(void)
{
    int ends[2];
    char byte;
    if (pipe(ends) || read(ends[0], &byte, 1)) /* reads */
        abort();
}

KEPT static void share_work(void)
{
#pragma omp parallel num_threads(3)
    if (omp_get_thread_num() == 2)
        compute(NULL);
}

KEPT static void join(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, compute, NULL);
    pthread_join(thread, NULL); /* joins */
}

KEPT static void *call_and_end(void *unused)
{
    MPI_Barrier(MPI_COMM_SELF);
    while (access("go", F_OK))
        usleep(10000);
    return unused;
}

KEPT static void move_on(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, call_and_end, NULL);
    pthread_join(thread, NULL);
    read_pipe();
}

KEPT static void work_in_phases(void)
{
    for (int phase = 0; phase < 20; phase++) {
        usleep(1500000);
        MPI_Barrier(MPI_COMM_SELF);
    }
    read_pipe();
}

KEPT static void exchange(const char *place)
{
    int word, done = 0;
    MPI_Request request;
    if (strcmp(place, "poll") != 0) {
        MPI_Barrier(MPI_COMM_WORLD); /* blocks */
        return;
    }
    MPI_Irecv(&word, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, &request);
    while (!done && !usleep(2000))
        MPI_Test(&request, &done, MPI_STATUS_IGNORE);
}

KEPT static void fail(const char *place)
{
    while (access("go", F_OK))
        usleep(10000);
    if (strcmp(place, "crash") == 0)
        *(volatile int *)NULL = 1; /* crashes */
    exit(3);                       /* exits */
}

int main(int argc, char **argv)
{
    int rank, level;
    char name[32];
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &level);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    sprintf(name, "pid.%d", rank);
    FILE *file = fopen(name, "w");
    fprintf(file, "%d\n", getpid());
    fclose(file);

    const char *place = argv[1 + rank];
    if (strcmp(place, "compute") == 0)
        compute(NULL); /* to compute */
    else if (strcmp(place, "nap") == 0)
        nap(); /* to nap */
    else if (strcmp(place, "read") == 0)
        read_pipe(); /* to read */
    else if (strcmp(place, "openmp") == 0)
        share_work();
    else if (strcmp(place, "join") == 0)
        join();
    else if (strcmp(place, "move") == 0)
        move_on();
    else if (strcmp(place, "phases") == 0)
        work_in_phases();
    else if (strcmp(place, "crash") == 0 || strcmp(place, "exit") == 0)
        fail(place);
    else
        exchange(place); /* to exchange */
    return MPI_Finalize();
}

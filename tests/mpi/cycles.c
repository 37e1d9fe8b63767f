/* cycles CYCLES LIVE: on 1 rank, keeps LIVE requests open while it makes and completes CYCLES more.
 * Prints by how many KiB its own memory grew after the first tenth, and the CPU time of a cycle. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static long anonymous_kib(void)
{
    static const char key[] = "RssAnon:";
    char line[256];
    long kib = -1;
    FILE *status = fopen("/proc/self/status", "r");
    while (status && fgets(line, sizeof line, status))
        if (strncmp(line, key, strlen(key)) == 0)
            kib = strtol(line + strlen(key), NULL, 10);
    if (!status || fclose(status) != 0 || kib < 0)
        abort();
    return kib;
}

static double cpu_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void cycle(long count)
{
    for (long i = 0; i < count; i++) {
        int in = 0, out;
        MPI_Request requests[2];
        MPI_Irecv(&out, 1, MPI_INT, 0, 7, MPI_COMM_WORLD, &requests[0]);
        MPI_Isend(&in, 1, MPI_INT, 0, 7, MPI_COMM_WORLD, &requests[1]);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    }
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    long cycles = strtol(argv[1], NULL, 10);
    int live = (int)strtol(argv[2], NULL, 10), data = 0;
    MPI_Init(NULL, NULL);
    MPI_Comm side;
    MPI_Request pending, *open = calloc((size_t)live + 1, sizeof(MPI_Request));
    MPI_Comm_dup(MPI_COMM_WORLD, &side);
    MPI_Irecv(&data, 1, MPI_INT, 0, 99, side, &pending);
    for (int i = 0; i < live; i++) {
        MPI_Request request;
        if (i % 2)
            MPI_Isend(&data, 1, MPI_INT, MPI_PROC_NULL, 0, side, &request);
        else
            MPI_Send_init(&data, 1, MPI_INT, 0, 0, side, &request);
        open[i] = request;
    }

    cycle(cycles / 10);
    long before = anonymous_kib();
    double start = cpu_ns();
    long rest = cycles - cycles / 10;
    cycle(rest);
    printf("%ld KiB\nns %.0f\n", anonymous_kib() - before, (cpu_ns() - start) / (double)rest);

    MPI_Waitall(live, open, MPI_STATUSES_IGNORE);
    for (int i = 0; i < live; i += 2)
        MPI_Request_free(&open[i]);
    free(open);
    MPI_Send(&live, 1, MPI_INT, 0, 99, side);
    MPI_Wait(&pending, MPI_STATUS_IGNORE);
    MPI_Comm_free(&side);
    return MPI_Finalize();
}

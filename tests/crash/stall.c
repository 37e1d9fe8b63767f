/* Rank 0 notes its pid, and waits for the last rank in the way that its argument names. Rank 1
 * sends once the file `go` exists. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static double cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static int between_polls(const char *way)
{
    if (strcmp(way, "work") == 0)
        for (double end = cpu_seconds() + 0.002; cpu_seconds() < end;)
            continue;
    if (strcmp(way, "clock") == 0)
        MPI_Wtime();
    return strcmp(way, "nap") == 0 && usleep(2000); /* nap here */
}

static void receive(const char *way)
{
    int size, word = 0, done = 0, interrupted = 0;
    MPI_Request request;
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (strcmp(way, "block") == 0) {
        MPI_Recv(&word, 1, MPI_INT, size - 1, 42, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    } else {
        MPI_Irecv(&word, 1, MPI_INT, size - 1, 42, MPI_COMM_WORLD, &request);
        while (!done) {
            MPI_Test(&request, &done, MPI_STATUS_IGNORE);
            interrupted += between_polls(way);
        }
    }
    printf("got %d, interrupted %d times\n", word, interrupted);
}

int main(int argc, char **argv)
{
    int rank, word = 7;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (rank == 0) {
        FILE *file = fopen("pid", "w");
        fprintf(file, "%d\n", getpid());
        fclose(file);
        receive(argv[1]); /* from main */
    } else {
        while (access("go", F_OK) != 0)
            usleep(10000); /* straggling */
        MPI_Send(&word, 1, MPI_INT, 0, 42, MPI_COMM_WORLD);
    }
    return MPI_Finalize();
}

/* many DEPTH: one send through each of 2^DEPTH paths. Prints the peak of its memory in KiB, before
 * the sends and at the end. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

static volatile int turns[2];

static __attribute__((noinline)) void descend(int path, int depth)
{
    if (!depth) {
        MPI_Send(NULL, 0, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_SELF);
        turns[0] = 0;
    } else if (path >> (depth - 1) & 1) {
        descend(path, depth - 1);
        turns[1]++;
    } else {
        descend(path, depth - 1);
        turns[0]++;
    }
}

static void print_peak(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%ld\n", usage.ru_maxrss);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int depth = atoi(argv[1]);
    print_peak();
    for (int path = 0; path < 1 << depth; path++)
        descend(path, depth);
    MPI_Finalize();
    print_peak();
}

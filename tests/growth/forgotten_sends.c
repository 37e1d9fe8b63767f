/* forgotten_sends COUNT STYLE: rank 0 posts COUNT small sends to rank 1, and prints its peak
 * resident memory in MB. Rank 1 keeps pace, so that MPI completes each send at once.
 *
 *   lost    every request is stored in one variable, and none is waited for
 *   void    the same, but they go to MPI_PROC_NULL
 *   kept    they are stored in an array, and all are waited for
 *   copied  they are copied into an array, and all are waited for
 *   early   as `kept`, after two sends that are lost */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum {
    BATCH = 16
};

static void send_all(int count, const char *style)
{
    static const int data;
    int to = strcmp(style, "void") ? 1 : MPI_PROC_NULL;
    int lost = !strcmp(style, "lost") || to == MPI_PROC_NULL, copied = !strcmp(style, "copied");
    MPI_Request one, *all = malloc(count * sizeof *all);
    for (int i = 0; i < 2 && !strcmp(style, "early"); i++)
        MPI_Isend(&data, 1, MPI_INT, 1, 0, MPI_COMM_WORLD, &one); /* early */
    for (int i = 0; i < count; i++) {
        MPI_Isend(&data, 1, MPI_INT, to, 0, MPI_COMM_WORLD, lost || copied ? &one : &all[i]);
        if (copied)
            all[i] = one;
        if (i % BATCH == 0)
            MPI_Barrier(MPI_COMM_WORLD);
    }
    if (!lost)
        MPI_Waitall(count, all, MPI_STATUSES_IGNORE);
    free(all);
}

static void receive_all(int count, const char *style)
{
    int data, from = strcmp(style, "void") ? 0 : MPI_PROC_NULL;
    for (int i = strcmp(style, "early") ? 0 : -2; i < count; i++) {
        MPI_Recv(&data, 1, MPI_INT, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (i % BATCH == 0)
            MPI_Barrier(MPI_COMM_WORLD);
    }
}

int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    (rank == 0 ? send_all : receive_all)(atoi(argv[1]), argv[2]);
    MPI_Finalize();
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    if (rank == 0)
        printf("%ld\n", usage.ru_maxrss / 1024);
    return 0;
}

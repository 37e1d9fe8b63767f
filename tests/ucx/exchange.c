/* exchange [kill]: two ranks swap small and large messages, and print a sum of what they got. With
 * `kill`, rank 1 is killed while rank 0 sends it a large one. */
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    COUNT = 1 << 18
};

static int out[COUNT], in[COUNT];

int main(int argc, char **argv)
{
    int rank, flag = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    for (int i = 0; i < COUNT; i++)
        out[i] = i % 1000 + rank;

    long sum = 0;
    for (int count = 1; count <= COUNT; count *= 64) {
        MPI_Request request;
        MPI_Irecv(in, count, MPI_INT, 1 - rank, 1, MPI_COMM_WORLD, &request);
        MPI_Send(out, count, MPI_INT, 1 - rank, 1, MPI_COMM_WORLD);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        for (int i = 0; i < count; i++)
            sum += in[i];
    }
    for (int i = 0; i < 2000; i++)
        MPI_Iprobe(1 - rank, 99, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE);

    if (rank == 0) {
        MPI_Ssend(out, COUNT, MPI_INT, 1, 2, MPI_COMM_WORLD);
        printf("sum %ld\n", sum);
    } else {
        MPI_Probe(0, 2, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (argc > 1)
            raise(SIGKILL);
        MPI_Recv(in, COUNT, MPI_INT, 0, 2, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    return MPI_Finalize();
}

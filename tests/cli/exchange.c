/* Two ranks exchange $ROUNDS messages (20 by default), and poll for as long as timing has it. Then,
 * as $ENDING says, rank 1 sends a longer message, makes an error, waits for a file named `go`,
 * crashes after a second, or joins a deadlock. With $ANY_SOURCE they poll for a message from any
 * rank. */
#include <mpi.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int data[8];

static void exchange(int other, int tag, int count)
{
    static int in[8];
    int source = getenv("ANY_SOURCE") ? MPI_ANY_SOURCE : other;
    MPI_Request request;
    MPI_Isend(data, count, MPI_INT, other, tag, MPI_COMM_WORLD, &request);
    for (int found = 0; !found && tag % 1000 == 0; MPI_Wtime())
        MPI_Iprobe(source, tag, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
    MPI_Recv(in, 8, MPI_INT, other, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

int main(int argc, char **argv)
{
    const char *ending = getenv("ENDING"), *given = getenv("ROUNDS");
    long rounds = given ? strtol(given, NULL, 10) : 20;
    ending = ending ? ending : "";
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    for (long round = 0; round < rounds; round++)
        exchange(!rank, (int)(round % 30000), 1);
    exchange(!rank, 0, rank == 1 && !strcmp(ending, "longer") ? 2 : 1);
    if (rank == 1 && !strcmp(ending, "error"))
        MPI_Send(data, 1, MPI_INT, 99, 0, MPI_COMM_WORLD);
    while (!strcmp(ending, "wait") && access("go", F_OK))
        usleep(20000);
    if (rank == 1 && !strcmp(ending, "crash") && !sleep(1))
        abort();
    if (!strcmp(ending, "deadlock"))
        MPI_Recv(data, 1, MPI_INT, !rank, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE); /* for ever */
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    return 0;
}

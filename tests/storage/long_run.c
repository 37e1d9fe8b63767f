/* long_run STEPS [kill]: messages of every kind, in steps. With 0 steps it runs until a journal of
 * 1 MiB has come round several times, and prints how many that were. So that this works on a busy
 * machine too, it waits after each good quarter of the journal for the totals to be saved. */
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FIRST_PART = 320 << 10, /* with the definitions and the set-up */
    FULL_ENOUGH = 780 << 10,
    PARTS = 8,
    LONG_ARRAY = 70,
};

static int rank, other, out[64], in[LONG_ARRAY][64];
static MPI_Request persistent[2];

static void exchange_in_array(MPI_Comm comm, int peer, int count, int way)
{
    MPI_Request requests[LONG_ARRAY];
    int indices[LONG_ARRAY], done = 1;
    for (int i = 0; i < count; i++)
        MPI_Irecv(in[i], 64, MPI_INT, MPI_ANY_SOURCE, 1, comm, &requests[i]);
    for (int i = 0; i < count; i++)
        MPI_Send(out, 1 + i % 50, MPI_INT, peer, 1, comm);
    if (way == 0)
        MPI_Waitall(count, requests, MPI_STATUSES_IGNORE);
    for (int left = count; way && left; left -= done)
        if (way == 1)
            MPI_Waitany(count, requests, indices, MPI_STATUS_IGNORE);
        else
            MPI_Waitsome(count, requests, &done, indices, MPI_STATUSES_IGNORE);
}

static void step(int number)
{
    MPI_Comm reversed;
    MPI_Request request;
    MPI_Message message;
    MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &reversed);
    exchange_in_array(reversed, rank, number % 2 ? LONG_ARRAY : 3, number % 3);
    MPI_Comm_free(&reversed);
    MPI_Startall(2, persistent);
    MPI_Waitall(2, persistent, MPI_STATUSES_IGNORE);
    MPI_Sendrecv(out, 3, MPI_INT, rank, 3, in, 64, MPI_INT, rank, 3, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
    MPI_Send(out, 9, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD);
    MPI_Isend(out, 5 + rank, MPI_INT, other, 4, MPI_COMM_WORLD, &request);
    MPI_Mprobe(other, 4, MPI_COMM_WORLD, &message, MPI_STATUS_IGNORE);
    MPI_Mrecv(in, 64, MPI_INT, &message, MPI_STATUS_IGNORE);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    for (int i = 0, flag; i < 100; i++)
        MPI_Iprobe(other, 5, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE);
}

static struct stat own_file(const char *suffix)
{
    char path[64];
    struct stat status = {0};
    snprintf(path, sizeof path, "fitrace.data/latest/rank-%d.%s", rank, suffix);
    stat(path, &status);
    return status;
}

static void await_totals(void)
{
    static long saved_at;
    for (int waited = 0; waited < 1000 && own_file("totals").st_mtim.tv_nsec == saved_at; waited++)
        usleep(10000);
    saved_at = own_file("totals").st_mtim.tv_nsec;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    other = 1 - rank;
    MPI_Recv_init(in, 64, MPI_INT, other, 2, MPI_COMM_WORLD, &persistent[0]);
    MPI_Send_init(out, 7, MPI_INT, other, 2, MPI_COMM_WORLD, &persistent[1]);
    int wanted = atoi(argv[1]), steps = 0, of_part = 0;
    while (wanted ? steps < wanted : !of_part || steps < PARTS * of_part) {
        step(steps++);
        if (!wanted && !of_part && rank == 0 && own_file("journal").st_size >= FIRST_PART)
            of_part = steps;
        MPI_Bcast(&of_part, 1, MPI_INT, 0, MPI_COMM_WORLD);
        if (of_part && steps % of_part == 0 && own_file("journal").st_size > FULL_ENOUGH)
            await_totals();
    }
    if (rank == 0)
        printf("%d\n", steps);
    fflush(stdout);
    MPI_Request_free(&persistent[0]);
    MPI_Request_free(&persistent[1]);
    MPI_Barrier(MPI_COMM_WORLD);
    if (argc > 2) {
        sleep(1); /* for the other rank to leave the barrier */
        raise(SIGKILL);
    }
    return MPI_Finalize();
}

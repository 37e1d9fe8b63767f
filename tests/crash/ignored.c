/* A receive is too short, and its status is ignored. Prints all that a program can see of that, for
 * each way to complete it: plain or persistent, alone or between sound ones. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST = 3
};

static const char *const ways[] = {"wait",    "test",    "waitany",  "testany",
                                   "waitall", "testall", "waitsome", "testsome"};

static int class_of(int code)
{
    int class = -1;
    MPI_Error_class(code, &class);
    return class;
}

static void on_error(MPI_Comm *comm, int *code, ...)
{
    (void)comm;
    printf(" handler got class %d,", class_of(*code));
}

static int complete(const char *way, int count, MPI_Request *requests)
{
    int done = 0, index = 0, indices[MOST];
    if (strcmp(way, "wait") == 0)
        return MPI_Wait(&requests[count / 2], MPI_STATUS_IGNORE);
    if (strcmp(way, "test") == 0)
        return MPI_Test(&requests[count / 2], &done, MPI_STATUS_IGNORE);
    if (strcmp(way, "waitany") == 0)
        return MPI_Waitany(1, &requests[count / 2], &index, MPI_STATUS_IGNORE);
    if (strcmp(way, "testany") == 0)
        return MPI_Testany(1, &requests[count / 2], &index, &done, MPI_STATUS_IGNORE);
    if (strcmp(way, "waitall") == 0)
        return MPI_Waitall(count, requests, MPI_STATUSES_IGNORE);
    if (strcmp(way, "testall") == 0)
        return MPI_Testall(count, requests, &done, MPI_STATUSES_IGNORE);
    if (strcmp(way, "waitsome") == 0)
        return MPI_Waitsome(count, requests, &done, indices, MPI_STATUSES_IGNORE);
    return MPI_Testsome(count, requests, &done, indices, MPI_STATUSES_IGNORE);
}

static void try(const char *way, int persistent, int count)
{
    static int words[MOST][4];
    MPI_Request requests[MOST], last;
    printf("%s %s %d:", way, persistent ? "persistent" : "plain", count);
    for (int tag = 0; tag < count; tag++) {
        int room = tag == count / 2 ? 2 : 4;
        if (persistent) {
            MPI_Recv_init(words[tag], room, MPI_INT, 0, tag, MPI_COMM_WORLD, &requests[tag]);
            MPI_Start(&requests[tag]);
        } else {
            MPI_Irecv(words[tag], room, MPI_INT, 0, tag, MPI_COMM_WORLD, &requests[tag]);
        }
    }
    /* Once a later message has arrived, so have these. */
    MPI_Irecv(NULL, 0, MPI_INT, 0, MOST, MPI_COMM_WORLD, &last);
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Wait(&last, MPI_STATUS_IGNORE);
    printf(" returned class %d, left", class_of(complete(way, count, requests)));
    for (int tag = 0; tag < count; tag++)
        printf(" %d", requests[tag] != MPI_REQUEST_NULL);
    puts("");
}

static void feed(int count)
{
    MPI_Barrier(MPI_COMM_WORLD);
    for (int tag = 0; tag < count; tag++)
        MPI_Send((int[4]){0}, 4, MPI_INT, 1, tag, MPI_COMM_WORLD);
    MPI_Send(NULL, 0, MPI_INT, 1, MOST, MPI_COMM_WORLD);
}

/* ignored return|own: the error handler. */
int main(int argc, char **argv)
{
    int rank;
    MPI_Errhandler handler = MPI_ERRORS_RETURN;
    setvbuf(stdout, NULL, _IOLBF, 0);
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    if (strcmp(argv[1], "own") == 0)
        MPI_Comm_create_errhandler(on_error, &handler);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
    for (size_t way = 0; way < sizeof ways / sizeof *ways; way++) {
        for (int variant = 0; variant < 4; variant++) {
            int count = variant % 2 ? MOST : 1;
            if (rank == 0)
                feed(count);
            else
                try(ways[way], variant / 2, count);
        }
    }
    return MPI_Finalize();
}

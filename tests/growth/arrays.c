/* arrays CALL COUNT [STYLE [ROUNDS]]: rank 0 completes COUNT receives from rank 1 with a loop of
 * CALL. Receive number N has the tag N, and rank 1 sends them a few at a time, when asked.
 *
 *   in-place    the loop passes one array
 *   packed      it moves the last request into each gap
 *   copied      it passes a fresh copy each time, as language bindings do
 *   mixed       MPI_Wait completes every seventh request
 *   persistent  each request is started twice
 *   paused      the log is paused for part of the loop
 *   too-long    the last message does not fit its receive
 *   stuck       in the last round, rank 1 waits for a message instead of sending the last */
#include <mpi.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum {
    BATCH = 10,
    ASK = 32000
};

static const char *call, *style;
static int count, length, *indices;
static MPI_Request *requests, *copies;

static bool is(const char *word, const char *other)
{
    return strcmp(word, other) == 0;
}

/* Returns how many completed, and leaves their positions in `indices`. */
static int complete(MPI_Request *array)
{
    int done = 1;
    if (is(call, "MPI_Waitany")) {
        MPI_Waitany(length, array, indices, MPI_STATUS_IGNORE);
    } else if (is(call, "MPI_Testany")) {
        MPI_Testany(length, array, indices, &done, MPI_STATUS_IGNORE);
    } else if (is(call, "MPI_Waitsome")) {
        MPI_Waitsome(length, array, &done, indices, MPI_STATUSES_IGNORE);
    } else if (is(call, "MPI_Testsome")) {
        MPI_Testsome(length, array, &done, indices, MPI_STATUSES_IGNORE);
    } else {
        MPI_Testall(length, array, &done, MPI_STATUSES_IGNORE);
        done *= length;
    }
    return done;
}

static int turn(void)
{
    static int turns;
    MPI_Request *array = is(style, "copied") ? copies + turns++ % 2 * count : requests;
    memmove(array, requests, length * sizeof *array);
    int done = complete(array);
    memmove(requests, array, length * sizeof *array);
    for (int i = done; is(style, "packed") && i--;)
        requests[indices[i]] = requests[--length];
    return done;
}

static void receive_all(void)
{
    int done = 0;
    for (int asked = BATCH; asked <= count; asked += BATCH) {
        if (is(style, "paused"))
            MPI_Pcontrol(asked != count / 2);
        MPI_Send(NULL, 0, MPI_INT, 1, ASK, MPI_COMM_WORLD);
        for (int tag = asked - BATCH; is(style, "mixed") && tag < asked; tag++)
            if (tag % 7 == 0)
                done += MPI_Wait(&requests[tag], MPI_STATUS_IGNORE) == MPI_SUCCESS;
        if (is(call, "MPI_Testall") && asked < count)
            turn();
        else
            while (done < asked)
                done += turn();
    }
}

static void send_all(bool gets_stuck)
{
    for (int tag = 0; tag < count; tag++) {
        if (tag % BATCH == 0 || (tag == count - 1 && gets_stuck))
            MPI_Recv(NULL, 0, MPI_INT, 0, ASK, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        int data[2] = {tag}, items = tag == count - 1 && is(style, "too-long") ? 2 : 1;
        MPI_Send(data, items, MPI_INT, 0, tag, MPI_COMM_WORLD);
    }
}

int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    call = argv[1];
    length = count = atoi(argv[2]);
    style = argc > 3 ? argv[3] : "in-place";
    bool persistent = is(style, "persistent");
    int *data = calloc(count, sizeof *data);
    indices = calloc(count, sizeof *indices);
    requests = calloc(3 * count, sizeof *requests);
    copies = requests + count;

    int rounds = argc > 4 ? atoi(argv[4]) : 1 + persistent;
    for (int tag = 0; rank == 0 && persistent && tag < count; tag++)
        MPI_Recv_init(&data[tag], 1, MPI_INT, 1, tag, MPI_COMM_WORLD, &requests[tag]);
    for (int round = 1; rank == 0 && round <= rounds; round++) {
        if (persistent)
            MPI_Startall(count, requests);
        for (int tag = 0; !persistent && tag < count; tag++)
            MPI_Irecv(&data[tag], 1, MPI_INT, 1, tag, MPI_COMM_WORLD, &requests[tag]);
        receive_all();
    }
    for (int round = 1; rank == 1 && round <= rounds; round++)
        send_all(round == rounds && is(style, "stuck"));
    for (int tag = 0; rank == 0 && tag < count; tag++) {
        if (data[tag] != tag)
            MPI_Abort(MPI_COMM_WORLD, 3);
        if (persistent)
            MPI_Request_free(&requests[tag]);
    }
    MPI_Finalize();
    return 0;
}

/* Habits of working programs that come close to a fault, for three ranks. */
#include "case.h"

#define NO_STATUS MPI_STATUS_IGNORE

static int next, previous;

/* Each receive's room runs into the next one's, but no message fills it. Bytes match any type. */
static void generous_receives(void)
{
    int out[2] = {0}, in[12];
    MPI_Request requests[3];
    for (int tag = 0; tag < 3; tag++)
        MPI_Irecv(in + 2 * tag, 32, MPI_BYTE, previous, tag, WORLD, &requests[tag]);
    for (int tag = 0; tag < 3; tag++)
        MPI_Send(out, 2, MPI_INT, next, tag, WORLD);
    MPI_Waitall(3, requests, MPI_STATUSES_IGNORE);
}

/* A transposition: columns by a resized type, whose bounds all overlap. */
static void interleaved_columns(void)
{
    int rows[4][6] = {{0}}, out[8] = {0};
    MPI_Datatype column, resized;
    MPI_Request requests[3];
    MPI_Type_vector(4, 1, 6, MPI_INT, &column);
    MPI_Type_create_resized(column, 0, sizeof(int), &resized);
    MPI_Type_commit(&resized);
    for (int tag = 0; tag < 3; tag++)
        MPI_Irecv(&rows[0][2 * tag], 2, resized, previous, tag, WORLD, &requests[tag]);
    MPI_Type_free(&column);
    for (int tag = 0; tag < 3; tag++)
        MPI_Send(out, 8, MPI_INT, next, tag, WORLD);
    MPI_Waitall(3, requests, MPI_STATUSES_IGNORE);
    MPI_Gather(out, 8, MPI_INT, rows, 2, resized, 1, WORLD);
    MPI_Type_free(&resized);
}

/* Two fields of one array of structs, by absolute address. */
static void fields_from_bottom(void)
{
    struct {
        int count;
        double mass;
    } cells[4] = {{0}};
    MPI_Datatype fields[2];
    for (int field = 0; field < 2; field++) {
        MPI_Aint at[4];
        for (int cell = 0; cell < 4; cell++)
            MPI_Get_address(field ? (void *)&cells[cell].mass : &cells[cell].count, &at[cell]);
        MPI_Type_create_hindexed_block(4, 4, at, MPI_BYTE, &fields[field]);
        MPI_Type_commit(&fields[field]);
    }
    MPI_Sendrecv(MPI_BOTTOM, 1, fields[0], next, 0, MPI_BOTTOM, 1, fields[1], previous, 0, WORLD,
                 NO_STATUS);
    MPI_Type_free(&fields[0]);
    MPI_Type_free(&fields[1]);
}

/* Arguments that count only at the root, or not in place, hold anything elsewhere. */
static void idle_arguments(void)
{
    int mine[3] = {0}, all[9] = {0}, counts[] = {1, 2, 3}, at[] = {0, 3, 6};
    MPI_Gatherv(rank ? mine : MPI_IN_PLACE, rank ? rank + 1 : -1, MPI_INT, rank ? NULL : all,
                rank ? NULL : counts, at, MPI_INT, 0, WORLD);
    MPI_Scatter(all, rank ? 99 : 2, rank ? MPI_DOUBLE : MPI_INT, mine, 1, MPI_2INT, 0, WORLD);
    MPI_Reduce(rank ? mine : MPI_IN_PLACE, mine, 3, MPI_INT, MPI_SUM, 0, WORLD);
    MPI_Reduce_scatter(all, mine, counts, MPI_INT, MPI_SUM, WORLD);
    int pairwise[] = {rank, rank > 1 ? rank : 1, 2}; /* the larger of the two ranks */
    MPI_Alltoallv(MPI_IN_PLACE, NULL, NULL, MPI_DATATYPE_NULL, all, pairwise, at, MPI_INT, WORLD);
    MPI_Bcast(NULL, 0, rank ? MPI_INT : MPI_DOUBLE, 0, WORLD);
}

static void uneven_groups(void)
{
    int value[2] = {0}, all[4];
    MPI_Comm half, both;
    MPI_Comm_split(WORLD, rank > 0, 0, &half);
    MPI_Intercomm_create(half, 0, WORLD, rank ? 0 : 1, 0, &both);
    int root = rank == 0 ? 1 : rank == 2 ? MPI_ROOT : MPI_PROC_NULL;
    MPI_Bcast(value, rank == 1 ? 1 : 2, MPI_INT, root, both);
    MPI_Allgather(value, rank ? 1 : 2, MPI_INT, all, rank ? 2 : 1, MPI_INT, both);
    MPI_Comm_free(&both);
    MPI_Comm_free(&half);
}

/* In the dimension of one rank, each is its own neighbour twice. */
static void uneven_neighbours(void)
{
    int out[16] = {0}, in[16], at[] = {0, 4, 8, 12};
    MPI_Comm torus;
    MPI_Cart_create(WORLD, 2, (int[]){3, 1}, (int[]){0, 1}, 0, &torus);
    MPI_Neighbor_alltoallv(out, (int[]){1, 2, 3, 3}, at, MPI_INT, in, (int[]){2, 1, 3, 3}, at,
                           MPI_INT, torus);
    MPI_Neighbor_allgatherv(out, rank + 1, MPI_INT, in, (int[]){rank, rank + 2, rank + 1, rank + 1},
                            at, MPI_INT, torus);
    MPI_Comm_free(&torus);
}

static void cancelled_and_freed(void)
{
    static int out;
    int in;
    MPI_Request unwanted, sending;
    MPI_Irecv(&in, 1, MPI_INT, MPI_ANY_SOURCE, 50, WORLD, &unwanted);
    MPI_Cancel(&unwanted);
    MPI_Isend(&out, 1, MPI_INT, next, 0, WORLD, &sending);
    MPI_Request_free(&sending);
    MPI_Recv(&in, 1, MPI_INT, previous, 0, WORLD, NO_STATUS);
    MPI_Wait(&unwanted, NO_STATUS);
}

/* The receive that was given up must not be taken to have got the later, longer message. */
static void given_up(bool frees)
{
    static int unused;
    int out[4] = {0}, in[4];
    MPI_Request request;
    MPI_Irecv(&unused, 1, MPI_INT, previous, 60, WORLD, &request);
    MPI_Cancel(&request);
    if (frees)
        MPI_Request_free(&request);
    MPI_Barrier(WORLD);
    MPI_Sendrecv(out, 4, MPI_INT, next, 60, in, 4, MPI_INT, previous, 60, WORLD, NO_STATUS);
    MPI_Wait(&request, NO_STATUS);
    MPI_Barrier(WORLD);
}

/* Both are complete at once, and so may have one value. A buffer is free once MPI has said so. */
static void peeked(void)
{
    int results[2];
    MPI_Request requests[2];
    for (int turn = 0; turn < 2; turn++) {
        for (int at = 0; at < 2; at++)
            MPI_Ireduce(&rank, &results[at], 1, MPI_INT, MPI_SUM, 0, MPI_COMM_SELF, &requests[at]);
        for (int done = 0; !done;)
            MPI_Request_get_status(requests[turn], &done, NO_STATUS);
        MPI_Allreduce(&rank, &results[turn], 1, MPI_INT, MPI_SUM, WORLD);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    }
}

int main(int argc, char **argv)
{
    start(argc, argv);
    next = (rank + 1) % size;
    previous = (rank + size - 1) % size;
    generous_receives();
    interleaved_columns();
    fields_from_bottom();
    idle_arguments();
    uneven_groups();
    uneven_neighbours();
    cancelled_and_freed();
    peeked();
    given_up(false);
    given_up(true);
    return MPI_Finalize();
}

/* Three ranks send known traffic in many ways. argv[1], if given, names a communicator. */
#include <mpi.h>

static int out[1000], in[1000];

/* Each rank to the next: 10 x 400 bytes, then 3 x 40. */
static void around_the_ring(int next, int previous)
{
    for (int i = 0; i < 10; i++)
        MPI_Sendrecv(out, 100, MPI_INT, next, i, in, 1000, MPI_INT, previous, i, MPI_COMM_WORLD,
                     MPI_STATUS_IGNORE);
    MPI_Request requests[2];
    MPI_Recv_init(in, 10, MPI_INT, previous, 20, MPI_COMM_WORLD, &requests[0]);
    MPI_Send_init(out, 10, MPI_INT, next, 20, MPI_COMM_WORLD, &requests[1]);
    for (int i = 0; i < 3; i++) {
        MPI_Startall(2, requests);
        MPI_Status statuses[2];
        MPI_Waitall(2, requests, statuses); // NOLINT(clang-analyzer-optin.mpi.MPI-Checker)
    }
    MPI_Request_free(&requests[0]);
    MPI_Request_free(&requests[1]);
}

/* World rank 1 to 0: 24 bytes in a strided type, where they are ranks 1 and 2. */
static void in_reverse(int rank, const char *name)
{
    MPI_Comm reversed;
    MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &reversed);
    MPI_Comm_set_name(reversed, name);
    MPI_Datatype strided;
    MPI_Type_vector(3, 2, 5, MPI_INT, &strided);
    MPI_Type_commit(&strided);
    if (rank == 1)
        MPI_Send(out, 1, strided, 2, 30, reversed);
    if (rank == 0) {
        MPI_Request request;
        MPI_Irecv(in, 1000, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, reversed, &request);
        for (int done = 0; !done; MPI_Wtime())
            MPI_Test(&request, &done, MPI_STATUS_IGNORE);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
    MPI_Type_free(&strided);
    MPI_Comm_free(&reversed);
}

/* World rank 0 to 2: 8 bytes, where 2 is rank 1 of the other group. */
static void between_groups(int rank)
{
    MPI_Comm group, bridge;
    MPI_Comm_split(MPI_COMM_WORLD, rank > 0, rank, &group);
    MPI_Intercomm_create(group, 0, MPI_COMM_WORLD, rank == 0, 40, &bridge);
    if (rank == 0)
        MPI_Ssend(out, 2, MPI_INT, 1, 41, bridge);
    if (rank == 2)
        MPI_Recv(in, 2, MPI_INT, 0, 41, bridge, MPI_STATUS_IGNORE);
    MPI_Comm_free(&bridge);
    MPI_Comm_free(&group);
}

static void with_no_message(void)
{
    MPI_Request request;
    MPI_Send(out, 1000, MPI_INT, MPI_PROC_NULL, 0, MPI_COMM_WORLD);
    MPI_Irecv(in, 1, MPI_INT, MPI_ANY_SOURCE, 50, MPI_COMM_WORLD, &request);
    MPI_Cancel(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Bcast(in, 5, MPI_INT, 2, MPI_COMM_WORLD);
    MPI_Iallreduce(out, in, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

int main(int argc, char **argv)
{
    int rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    around_the_ring((rank + 1) % 3, (rank + 2) % 3);
    in_reverse(rank, argc > 1 ? argv[1] : "reversed");
    between_groups(rank);
    with_no_message();
    MPI_Finalize();
    return 0;
}

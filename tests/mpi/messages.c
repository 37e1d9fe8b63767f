/* Point-to-point calls between 2 ranks. Each part has tags of its own. */
#include <mpi.h>

static int rank, data[64];

static void blocking(void)
{
    MPI_Status status;
    if (rank == 0) {
        MPI_Send(data, 8, MPI_INT, 1, 7, MPI_COMM_WORLD);
        MPI_Ssend(data, 3, MPI_DOUBLE, 1, 8, MPI_COMM_WORLD);
        MPI_Send(data, 5, MPI_INT, MPI_PROC_NULL, 9, MPI_COMM_WORLD);
    } else {
        MPI_Recv(data, 64, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Probe(0, 8, MPI_COMM_WORLD, &status);
        int count;
        MPI_Get_count(&status, MPI_DOUBLE, &count);
        MPI_Message message;
        MPI_Mprobe(0, 8, MPI_COMM_WORLD, &message, MPI_STATUS_IGNORE);
        MPI_Mrecv(data, count, MPI_DOUBLE, &message, MPI_STATUS_IGNORE);
    }
    MPI_Sendrecv(data, 1 + rank, MPI_INT, 1 - rank, 10, data + 8, 4, MPI_INT, 1 - rank, 10,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void waits(void)
{
    MPI_Request requests[3] = {MPI_REQUEST_NULL, MPI_REQUEST_NULL, MPI_REQUEST_NULL};
    int index, count, indices[3], flag;
    MPI_Irecv(data + 8, 8, MPI_INT, MPI_ANY_SOURCE, 20, MPI_COMM_WORLD, &requests[0]);
    MPI_Isend(data, 2, MPI_INT, 1 - rank, 20, MPI_COMM_WORLD, &requests[2]);
    MPI_Waitall(3, requests, MPI_STATUSES_IGNORE);

    MPI_Irecv(data + 8, 8, MPI_INT, rank, 21, MPI_COMM_WORLD, &requests[1]);
    MPI_Irecv(data + 16, 8, MPI_INT, rank, 22, MPI_COMM_WORLD, &requests[2]);
    for (int i = 0; i < 500; i++) {
        MPI_Testany(3, requests, &index, &flag, MPI_STATUS_IGNORE);
        MPI_Test(&requests[0], &flag, MPI_STATUS_IGNORE);
    }
    MPI_Send(data, 1, MPI_INT, rank, 22, MPI_COMM_WORLD);
    MPI_Waitany(3, requests, &index, MPI_STATUS_IGNORE);
    MPI_Send(data, 1, MPI_INT, rank, 21, MPI_COMM_WORLD);
    MPI_Waitsome(3, requests, &count, indices, MPI_STATUSES_IGNORE);

    MPI_Irecv(data, 1, MPI_INT, rank, 23, MPI_COMM_WORLD, &requests[0]);
    MPI_Cancel(&requests[0]);
    MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
}

static void persistent(void)
{
    MPI_Request requests[2];
    MPI_Recv_init(data + 8, 4, MPI_INT, 1 - rank, 30, MPI_COMM_WORLD, &requests[0]);
    MPI_Send_init(data, 4, MPI_INT, 1 - rank, 30, MPI_COMM_WORLD, &requests[1]);
    for (int i = 0; i < 3; i++) {
        MPI_Startall(2, requests);
        MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    }
    MPI_Wait(&requests[0], MPI_STATUS_IGNORE);
    MPI_Request_free(&requests[0]);
    MPI_Request_free(&requests[1]);
}

/* Libraries give one value to all of these requests. */
static void shared_values(void)
{
    MPI_Request in_place[4], copied[4];
    for (int i = 0; i < 4; i++)
        MPI_Isend(data, 1, MPI_INT, MPI_PROC_NULL, 40 + i, MPI_COMM_WORLD, &in_place[i]);
    for (int i = 3; i >= 0; i--)
        MPI_Wait(&in_place[i], MPI_STATUS_IGNORE);

    for (int i = 0; i < 4; i++) {
        MPI_Request request;
        MPI_Isend(data, 1, MPI_INT, MPI_PROC_NULL, 50 + i, MPI_COMM_WORLD, &request);
        copied[i] = request;
    }
    MPI_Waitall(4, copied, MPI_STATUSES_IGNORE);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    blocking();
    waits();
    persistent();
    shared_values();

    MPI_Request paused;
    MPI_Pcontrol(0);
    MPI_Issend(data, 1, MPI_INT, MPI_PROC_NULL, 60, MPI_COMM_WORLD, &paused);
    MPI_Pcontrol(1);
    MPI_Wait(&paused, MPI_STATUS_IGNORE);
    return MPI_Finalize();
}

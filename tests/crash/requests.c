/* The second of three receives is too short, and is completed in the way that the argument names.
 * Rank 0 sends to the last rank. With a second argument errors return. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum {
    COUNT = 3
};

static int complete(const char *way, MPI_Request *requests)
{
    MPI_Status statuses[COUNT];
    int code = MPI_SUCCESS, done = 0, index = 0, indices[COUNT];
    if (strcmp(way, "wait") == 0 || strcmp(way, "persistent") == 0)
        return MPI_Wait(&requests[1], MPI_STATUS_IGNORE);
    if (strcmp(way, "waitall") == 0)
        return MPI_Waitall(COUNT, requests, statuses);
    if (strcmp(way, "waitall-ignore") == 0 || strcmp(way, "persistent-all") == 0)
        return MPI_Waitall(COUNT, requests, MPI_STATUSES_IGNORE);
    while (code == MPI_SUCCESS) {
        if (strcmp(way, "waitany") == 0)
            code = MPI_Waitany(COUNT, requests, &index, MPI_STATUS_IGNORE);
        else if (strcmp(way, "waitsome") == 0)
            code = MPI_Waitsome(COUNT, requests, &done, indices, statuses);
        else if (strcmp(way, "testall") == 0)
            code = MPI_Testall(COUNT, requests, &done, MPI_STATUSES_IGNORE);
        else
            code = MPI_Test(&requests[1], &done, MPI_STATUS_IGNORE);
    }
    return code;
}

int main(int argc, char **argv)
{
    int rank, size, class, words[COUNT][4] = {{0}};
    MPI_Request requests[COUNT];
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (argc > 2)
        MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    if (rank == size - 1) {
        MPI_Irecv(words[0], 4, MPI_INT, 0, 0, MPI_COMM_WORLD, &requests[0]);
        if (strstr(argv[1], "persistent")) {
            MPI_Recv_init(words[1], 2, MPI_INT, 0, 1, MPI_COMM_WORLD, &requests[1]);
            MPI_Start(&requests[1]);
        } else {
            MPI_Irecv(words[1], 2, MPI_INT, 0, 1, MPI_COMM_WORLD, &requests[1]); /* too short */
        }
        MPI_Irecv(words[2], 4, MPI_INT, 0, 2, MPI_COMM_WORLD, &requests[2]);
    }
    MPI_Barrier(MPI_COMM_WORLD);
    for (int tag = 0; rank == 0 && tag < COUNT; tag++)
        MPI_Send((int[4]){0}, 4, MPI_INT, size - 1, tag, MPI_COMM_WORLD);
    MPI_Barrier(MPI_COMM_WORLD);
    if (rank == size - 1) {
        MPI_Error_class(complete(argv[1], requests), &class);
        printf("returned class %d\n", class);
    }
    MPI_Barrier(MPI_COMM_WORLD);
    return MPI_Finalize();
}

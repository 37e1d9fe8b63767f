/* Makes calls that fail, on 1 rank, and prints the class of each error. With an argument, a
 * handler of its own sees the errors first. */
#include <mpi.h>
#include <stdio.h>

static void show(int code)
{
    int class;
    MPI_Error_class(code, &class);
    printf("%d ", class);
}

static void ignore(MPI_Comm *comm, int *code, ...)
{
    (void)comm;
    (void)code;
}

int main(int argc, char **argv)
{
    (void)argv;
    MPI_Comm world = MPI_COMM_WORLD;
    int data[8] = {0};
    int *volatile nowhere = NULL;
    MPI_Request *volatile no_requests = NULL;
    MPI_Init(NULL, NULL);
    MPI_Errhandler handler = MPI_ERRORS_RETURN;
    if (argc > 1)
        MPI_Comm_create_errhandler(ignore, &handler);
    MPI_Comm_set_errhandler(world, handler);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
    if (argc > 1)
        MPI_Errhandler_free(&handler);

    MPI_Datatype type;
    show(MPI_Send(data, 1, MPI_INT, 5, 0, world));
    show(MPI_Send(data, -1, MPI_INT, 0, 1, world));
    show(MPI_Send(data, 1, MPI_DATATYPE_NULL, 0, 2, world));
    show(MPI_Recv(data, 1, MPI_INT, 0, 3, MPI_COMM_NULL, MPI_STATUS_IGNORE));
    show(MPI_Comm_size(world, nowhere));
    show(MPI_Wait(no_requests, MPI_STATUS_IGNORE));
    show(MPI_Waitall(2, no_requests, MPI_STATUSES_IGNORE));
    show(MPI_Test(&(MPI_Request){MPI_REQUEST_NULL}, nowhere, MPI_STATUS_IGNORE));
    show(MPI_Type_indexed(2, nowhere, nowhere, MPI_INT, &type));
    show(MPI_Type_contiguous(-1, MPI_INT, &type));
    show(MPI_Allgatherv(data, 1, MPI_INT, data + 4, nowhere, nowhere, MPI_INT, MPI_COMM_NULL));
    show(MPI_Cart_rank(world, nowhere, data));
    show(MPI_Comm_free(&world));

    MPI_Request requests[2];
    MPI_Irecv(data, 1, MPI_INT, 0, 4, MPI_COMM_WORLD, &requests[0]);
    MPI_Isend(data + 4, 2, MPI_INT, 0, 4, MPI_COMM_WORLD, &requests[1]);
    MPI_Wait(&requests[1], MPI_STATUS_IGNORE);
    show(MPI_Waitall(2, requests, MPI_STATUSES_IGNORE));
    puts("done");
    return MPI_Finalize();
}

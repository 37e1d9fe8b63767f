/* On 2 ranks: calls in which MPI calls itself, and calls in which it calls the program. */
#include <mpi.h>
#include <stdio.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

static MPI_Comm side;

static void add(void *in, void *inout, int *count, MPI_Datatype *datatype)
{
    int size;
    MPI_Type_size(*datatype, &size);
    for (int i = 0; i < *count; i++)
        ((int *)inout)[i] += ((int *)in)[i];
}

static int on_copy(MPI_Comm comm, int key, void *state, void *in, void *out, int *keep)
{
    *keep = 0;
    int size;
    MPI_Comm_size(comm, &size);
    return MPI_SUCCESS;
}

/* With optimisation this is a jump, and leaves no frame of the program's. */
static int on_delete(MPI_Comm comm, int key, void *value, void *state)
{
    return MPI_Comm_free(&side);
}

static void on_file_error(MPI_File *file, int *code, ...)
{
    int class;
    MPI_Error_class(*code, &class);
}

static int on_query(void *state, MPI_Status *status)
{
    MPI_Status_set_elements(status, MPI_INT, 3);
    MPI_Status_set_cancelled(status, 0);
    return MPI_SUCCESS;
}

static int on_free(void *state)
{
    return MPI_SUCCESS;
}

static int on_cancel(void *state, int complete)
{
    return MPI_SUCCESS;
}

static void use_a_file(int rank)
{
    MPI_File file;
    MPI_Request request;
    MPI_Errhandler handler;
    int read = 0;
    MPI_File_open(side, "data.bin", MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
    MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "native", MPI_INFO_NULL);
    MPI_File_write_at_all(file, rank, &rank, 1, MPI_INT, MPI_STATUS_IGNORE);
    MPI_File_iwrite_at(file, 2 + rank, &rank, 1, MPI_INT, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_File_create_errhandler(on_file_error, &handler);
    MPI_File_set_errhandler(file, handler);
    MPI_Errhandler_free(&handler);
    MPI_File_read_at(file, 0, &read, -1, MPI_INT, MPI_STATUS_IGNORE);
    MPI_File_close(&file);
}

int main(void)
{
    int rank, key, one = 1, sum = 2;
    MPI_Op op;
    MPI_Request request;
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Op_create(add, 1, &op);
    MPI_Reduce_local(&one, &sum, 1, MPI_INT, op);
    MPI_Op_free(&op);

    MPI_Comm_dup(MPI_COMM_WORLD, &side);
    use_a_file(rank);
    MPI_Comm_free(&side);

    MPI_Comm_create_keyval(on_copy, on_delete, &key, NULL);
    MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
    MPI_Comm_dup(MPI_COMM_SELF, &side);

    MPI_Grequest_start(on_query, on_free, on_cancel, NULL, &request);
    MPI_Grequest_complete(request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Finalize();
    printf("%d\n", sum);
}

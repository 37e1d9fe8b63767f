/* A stand-in for MPICH, for worlds that no test machine can start. One process plays one rank,
 * given by PMI_RANK and PMI_SIZE, and every message that it asks for has arrived, except in
 * MPI_Recv, where it waits for two seconds and is killed. It has only what
 * stencil.c calls and fitrace asks; every communicator is the world, every datatype a double. */
#include <mpi.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"

#define STAND_IN(name, parameters, ...)                                                            \
    int PMPI_##name parameters                                                                     \
    {                                                                                              \
        __VA_ARGS__;                                                                               \
        return MPI_SUCCESS;                                                                        \
    }                                                                                              \
    int MPI_##name parameters __attribute__((alias("PMPI_" #name)))

enum {
    MAX_PENDING = 16,
    FIRST_REQUEST = 0x6c000000,
    FIRST_COMM = 0x44000010,
    WORLD_GROUP = 0x48000010,
};

static int started, ended, tag_limit = 1 << 28;
static MPI_Status pending[MAX_PENDING];
static int pending_count;

static int number_in(const char *variable)
{
    const char *value = getenv(variable);
    return value ? atoi(value) : 0;
}

static MPI_Request post(int peer, int tag, int count)
{
    pending[pending_count] =
        (MPI_Status){.count_lo = count * (int)sizeof(double), .MPI_SOURCE = peer, .MPI_TAG = tag};
    return FIRST_REQUEST + pending_count++;
}

static void complete(int count, MPI_Request *requests, MPI_Status *statuses)
{
    for (int i = 0; i < count; i++) {
        if (statuses != MPI_STATUSES_IGNORE)
            statuses[i] = pending[requests[i] - FIRST_REQUEST];
        requests[i] = MPI_REQUEST_NULL;
    }
    pending_count = 0;
}

/* fitrace knows MPICH's ABI by this name. */
int MPIR_Dup_fn(MPI_Comm oldcomm, int keyval, void *extra_state, void *attribute_val_in,
                void *attribute_val_out, int *flag)
{
    return MPI_SUCCESS;
}

/* clang-format off */
STAND_IN(Init, (int *argc, char ***argv), started = 1);
STAND_IN(Finalize, (void), ended = 1);
STAND_IN(Initialized, (int *flag), *flag = started);
STAND_IN(Finalized, (int *flag), *flag = ended);
STAND_IN(Query_thread, (int *provided), *provided = MPI_THREAD_SINGLE);
STAND_IN(Get_version, (int *version, int *subversion), *version = 4, *subversion = 0);
STAND_IN(Get_library_version, (char *text, int *length), *length = strlen(strcpy(text, "stand-in")));

STAND_IN(Comm_rank, (MPI_Comm comm, int *rank), *rank = number_in("PMI_RANK"));
STAND_IN(Comm_size, (MPI_Comm comm, int *size), *size = number_in("PMI_SIZE"));
STAND_IN(Comm_dup, (MPI_Comm comm, MPI_Comm *copy), *copy = FIRST_COMM);
STAND_IN(Comm_free, (MPI_Comm *comm), *comm = MPI_COMM_NULL);
STAND_IN(Comm_get_parent, (MPI_Comm *parent), *parent = MPI_COMM_NULL);
STAND_IN(Comm_test_inter, (MPI_Comm comm, int *flag), *flag = 0);
STAND_IN(Comm_get_attr, (MPI_Comm comm, int key, void *value, int *flag), *(int **)value = &tag_limit, *flag = 1);
STAND_IN(Comm_get_errhandler, (MPI_Comm comm, MPI_Errhandler *handler), *handler = MPI_ERRORS_RETURN);
STAND_IN(Topo_test, (MPI_Comm comm, int *status), *status = MPI_UNDEFINED);
STAND_IN(Comm_group, (MPI_Comm comm, MPI_Group *group), *group = WORLD_GROUP);
STAND_IN(Group_size, (MPI_Group group, int *size), *size = number_in("PMI_SIZE"));
STAND_IN(Group_free, (MPI_Group *group), *group = MPI_GROUP_NULL);
STAND_IN(Group_translate_ranks, (MPI_Group from, int count, const int in[], MPI_Group to, int out[]),
         memcpy(out, in, count * sizeof *in));

STAND_IN(Type_size_x, (MPI_Datatype type, MPI_Count *size), *size = sizeof(double));
STAND_IN(Type_get_extent_x, (MPI_Datatype type, MPI_Count *lb, MPI_Count *extent), *lb = 0, *extent = sizeof(double));
STAND_IN(Type_get_true_extent_x, (MPI_Datatype type, MPI_Count *lb, MPI_Count *extent), *lb = 0, *extent = sizeof(double));

STAND_IN(Irecv, (void *buf, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Request *request),
         *request = post(source, tag, count));
STAND_IN(Isend, (const void *buf, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm, MPI_Request *request),
         *request = post(dest, tag, count));
STAND_IN(Recv, (void *buf, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm, MPI_Status *status),
         sleep(2), raise(SIGKILL));
STAND_IN(Waitall, (int count, MPI_Request requests[], MPI_Status statuses[]), complete(count, requests, statuses));
STAND_IN(Allreduce, (const void *in, void *out, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm),
         memcpy(out, in, count * sizeof(double)));
/* clang-format on */

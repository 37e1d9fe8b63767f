/* overtaking set|dup|none: rank 0 sends two messages with one tag, and rank 1 asks for the size of
 * each before it receives it. The argument says how their communicator gets to allow overtaking.
 *
 * No MPI reorders messages on one host. With -DNETWORK this is a stand-in for a network that does,
 * to be loaded after fitrace: it holds the first message back until the second has gone. */
#include "case.h"
#include <dlfcn.h>

#ifdef NETWORK
int MPI_Send(const void *buffer, int count, MPI_Datatype type, int to, int tag, MPI_Comm comm)
{
    static const void *held;
    static int held_count;
    static MPI_Datatype held_type;
    if (!held) {
        held = buffer;
        held_count = count;
        held_type = type;
        return MPI_SUCCESS;
    }
    __typeof__(&MPI_Send) send = dlsym(RTLD_NEXT, "PMPI_Send");
    send(buffer, count, type, to, tag, comm);
    return send(held, held_count, held_type, to, tag, comm);
}
#else
static void receive(MPI_Comm comm)
{
    _Alignas(double) char room[32];
    int bytes;
    MPI_Status status;
    MPI_Probe(0, 0, comm, &status);
    MPI_Get_count(&status, MPI_BYTE, &bytes);
    if (bytes == sizeof(int))
        MPI_Recv(room, 1, MPI_INT, 0, 0, comm, &status);
    else
        MPI_Recv(room, 4, MPI_DOUBLE, 0, 0, comm, &status);
}

int main(int argc, char **argv)
{
    static double reals[4];
    MPI_Comm comm;
    MPI_Info info;
    start(argc, argv);
    MPI_Info_create(&info);
    MPI_Info_set(info, "mpi_assert_allow_overtaking", strcmp(argv[1], "none") ? "true" : "false");
    if (strcmp(argv[1], "set") == 0) {
        MPI_Comm_dup(WORLD, &comm);
        MPI_Comm_set_info(comm, info);
    } else {
        MPI_Comm_dup_with_info(WORLD, info, &comm);
    }
    MPI_Info_free(&info);
    MPI_Barrier(WORLD); /* Open MPI hangs on a message that comes before the hint is set */
    if (rank == 0) {
        MPI_Send(reals, 4, MPI_DOUBLE, 1, 0, comm);
        MPI_Send(&rank, 1, MPI_INT, 1, 0, comm);
    } else {
        receive(comm);
        receive(comm);
    }
    MPI_Comm_free(&comm);
    return MPI_Finalize();
}
#endif

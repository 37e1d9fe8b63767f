/* What MPI 4 added, on 2 ranks, in a program that never calls MPI_Init. */
#include <mpi.h>

int main(void)
{
    MPI_Session session;
    MPI_Group world;
    MPI_Comm comm;
    MPI_Request request;
    int rank, in[8] = {0}, out[8];
    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
    MPI_Group_from_session_pset(session, "mpi://WORLD", &world);
    MPI_Comm_create_from_group(world, "test", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm);
    MPI_Group_free(&world);
    MPI_Comm_rank(comm, &rank);

    MPI_Allreduce_init(in, out, 2, MPI_INT, MPI_SUM, comm, MPI_INFO_NULL, &request);
    MPI_Start(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Request_free(&request);

    MPI_Isendrecv(in, 1, MPI_INT, 1 - rank, 5, out, 1, MPI_INT, 1 - rank, 5, comm, &request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);

#ifndef OPEN_MPI /* it has no large counts, and its partitions need MPI_Init */
    const MPI_Count counts[] = {1, 2};
    const MPI_Aint displs[] = {0, 4};
    MPI_Allgatherv_c(in, rank + 1, MPI_INT, out, counts, displs, MPI_INT, comm);
    MPI_Send_c(in, (MPI_Count)1 << 33, MPI_BYTE, MPI_PROC_NULL, 0, comm);

    if (rank == 0)
        MPI_Psend_init(in, 2, 3, MPI_INT, 1, 6, comm, MPI_INFO_NULL, &request);
    else
        MPI_Precv_init(out, 2, 3, MPI_INT, 0, 6, comm, MPI_INFO_NULL, &request);
    MPI_Start(&request);
    if (rank == 0)
        MPI_Pready_range(0, 1, request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    MPI_Request_free(&request);
#endif

    MPI_Comm_free(&comm);
    return MPI_Session_finalize(&session);
}

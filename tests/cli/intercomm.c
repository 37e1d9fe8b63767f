/* Rank 0 broadcasts to rank 2 over an intercommunicator. Rank 1, in the root's group, stands by. */
#include <mpi.h>

int main(int argc, char **argv)
{
    static const int roots[] = {MPI_ROOT, MPI_PROC_NULL, 0};
    int rank, value = 0;
    MPI_Comm group, both;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_split(MPI_COMM_WORLD, rank / 2, 0, &group);
    MPI_Intercomm_create(group, 0, MPI_COMM_WORLD, rank < 2 ? 2 : 0, 1, &both);
    MPI_Bcast(&value, 1, MPI_INT, roots[rank], both);
    MPI_Barrier(both);
    MPI_Comm_free(&both);
    MPI_Comm_free(&group);
    return MPI_Finalize();
}

/* One rank starts a copy of itself and sends it a message. */
#include <mpi.h>

int main(int argc, char **argv)
{
    MPI_Comm other;
    int code = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_get_parent(&other);
    if (other == MPI_COMM_NULL) {
        char *arguments[] = {"one", "two words", 0};
        MPI_Comm_spawn(argv[0], arguments, 1, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &other, &code);
        MPI_Send(&code, 1, MPI_INT, 0, 1, other);
    } else {
        MPI_Recv(&code, 1, MPI_INT, 0, 1, other, MPI_STATUS_IGNORE);
    }
    MPI_Comm_disconnect(&other);
    return MPI_Finalize();
}

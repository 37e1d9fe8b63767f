/* One rank starts a copy of itself and sends it a message. With "several", it starts two. */
#include <mpi.h>
#include <string.h>

int main(int argc, char **argv)
{
    MPI_Comm other;
    int code = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_get_parent(&other);
    if (other == MPI_COMM_NULL) {
        char *arguments[] = {"one", "two words", 0};
        if (argc > 1 && strcmp(argv[1], "several") == 0)
            MPI_Comm_spawn_multiple(2, (char *[]){argv[0], argv[0]},
                                    (char **[]){arguments, (char *[]){0}}, (int[]){1, 1},
                                    (MPI_Info[]){MPI_INFO_NULL, MPI_INFO_NULL}, 0, MPI_COMM_WORLD,
                                    &other, MPI_ERRCODES_IGNORE);
        else
            MPI_Comm_spawn(argv[0], arguments, 1, MPI_INFO_NULL, 0, MPI_COMM_WORLD, &other, &code);
        MPI_Send(&code, 1, MPI_INT, 0, 1, other);
    } else if (argc > 1) {
        MPI_Recv(&code, 1, MPI_INT, 0, 1, other, MPI_STATUS_IGNORE);
    }
    MPI_Comm_disconnect(&other);
    return MPI_Finalize();
}

/* Two calls on one line fail, and the program gives up. */
#include <mpi.h>
#include <stddef.h>

#define SEND_AND_DELETE(rank, path)                                                                \
    (MPI_Send(NULL, 0, MPI_INT, rank, 0, MPI_COMM_WORLD), MPI_File_delete(path, MPI_INFO_NULL))

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    SEND_AND_DELETE(9, "absent");
    MPI_Finalize();
    return 3;
}

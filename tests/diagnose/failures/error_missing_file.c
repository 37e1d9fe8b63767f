/* A file does not open, and the program exits. The twin expects that, and goes on.
 * @expect error mpi-error 0
 * @also error early-exit
 * @says MPI_File_open at \S+ failed with MPI_ERR_NO_SUCH_FILE */
#include "../case.h"

int main(int argc, char **argv)
{
    MPI_File file;
    int error = MPI_SUCCESS, mode = MPI_MODE_RDONLY;
    start(argc, argv);
    if (rank == 0)
        error = MPI_File_open(MPI_COMM_SELF, "absent", mode, MPI_INFO_NULL, &file); /* @site */
    if (error && faulty)
        exit(1);
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

/* All ranks look for a restart file and do without. That is not why they then deadlock.
 * @hangs
 * @expect error deadlock 0 1
 * @also note mpi-error
 * @never soon after */
#include "../case.h"

int main(int argc, char **argv)
{
    int value;
    MPI_File file;
    start(argc, argv);
    if (MPI_File_open(WORLD, "absent", MPI_MODE_RDONLY, MPI_INFO_NULL, &file) == MPI_SUCCESS)
        MPI_File_close(&file);
    if (rank == 0 && !faulty)
        MPI_Send(&rank, 1, MPI_INT, 1, 0, WORLD);
    MPI_Recv(&value, 1, MPI_INT, 1 - rank, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
    if (rank == 1)
        MPI_Send(&rank, 1, MPI_INT, 0, 0, WORLD);
    return MPI_Finalize();
}

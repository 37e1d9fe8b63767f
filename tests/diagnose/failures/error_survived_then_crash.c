/* One rank deletes a file that need not exist, and the job goes on. That is not why it crashes.
 * @expect error crash 0
 * @also note mpi-error
 * @never soon after */
#include "../case.h"
#include <signal.h>

int main(int argc, char **argv)
{
    start(argc, argv);
    if (rank == 0)
        MPI_File_delete("absent", MPI_INFO_NULL);
    MPI_Barrier(WORLD);
    if (faulty && rank == 0)
        raise(SIGSEGV); /* @site */
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

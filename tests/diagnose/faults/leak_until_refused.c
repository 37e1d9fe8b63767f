/* Rank 1 leaks communicators until MPICH refuses an innocent line another.
 * @on mpich
 * @expect error leak 1
 * @says too many communicators: MPI_Comm_split at
 * @also error mpi-error */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    for (int step = 0; step < 2100 && rank == 1; step++) {
        MPI_Comm scratch, kept;
        MPI_Comm_dup(MPI_COMM_SELF, &scratch); /* @site */
        MPI_Comm_free(&scratch);
        MPI_Comm_split(MPI_COMM_SELF, 0, 0, &kept); /* @site */
        if (!faulty)
            MPI_Comm_free(&kept);
    }
    return MPI_Finalize();
}

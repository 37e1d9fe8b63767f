/* With its checks switched off, Open MPI takes a negative tag.
 * @on openmpi
 * @env OMPI_MCA_mpi_param_check=0
 * @expect error mpi-error 0 1
 * @says with sendtag -5 */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int out = 0, in, tag = faulty ? -5 : 40000, none = MPI_PROC_NULL;
    MPI_Status status;
    MPI_Sendrecv(&out, 1, MPI_INT, none, tag, &in, 1, MPI_INT, none, 0, WORLD, &status); /* @site */
    return MPI_Finalize();
}

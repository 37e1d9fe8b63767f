/* Two names for one representation work here, and so get only a warning.
 * @expect warning type-mismatch 0 1
 * @says stored alike */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    long value = 0;
    MPI_Datatype type = faulty ? MPI_LONG_LONG : MPI_LONG;
    if (rank == 0)
        MPI_Send(&value, 1, MPI_LONG, 1, 0, WORLD); /* @site */
    else
        MPI_Recv(&value, 1, type, 0, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
    return MPI_Finalize();
}

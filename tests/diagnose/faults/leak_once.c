/* One communicator that lasts to the end does no harm, and gets a note.
 * @expect note leak 0 1
 * @says 1 communicator made by MPI_Comm_dup */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    MPI_Comm own;
    MPI_Comm_dup(WORLD, &own); /* @site */
    if (!faulty)
        MPI_Comm_free(&own);
    return MPI_Finalize();
}

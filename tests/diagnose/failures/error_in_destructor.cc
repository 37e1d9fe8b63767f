/* A static object frees its communicator after main has finalized MPI.
 * @on openmpi
 * @expect error mpi-error 1
 * @says called MPI_Comm_free at \S+, called from Owner::~Owner at \S+ after MPI_Finalize
 * @says destructor
 * @never killed */
#include "../case.h"

static struct Owner {
    MPI_Comm comm = MPI_COMM_NULL;

    void release()
    {
        if (comm != MPI_COMM_NULL)
            MPI_Comm_free(&comm); /* @site */
    }
    ~Owner()
    {
        release();
    }
} owner;

int main(int argc, char **argv)
{
    start(argc, argv);
    MPI_Comm_dup(MPI_COMM_SELF, &owner.comm);
    if (!faulty || rank == 0)
        owner.release();
    return MPI_Finalize(); /* @site */
}

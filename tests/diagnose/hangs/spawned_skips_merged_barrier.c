/* Parents and a child merge their communicator, and the child finalizes before a barrier on a copy.
 * @hangs @on openmpi
 * @expect error deadlock 0 1
 * @says likely cause: rank 0 of world 1 went on to finalize without calling MPI_Barrier */
#include "../case.h"

int main(int argc, char **argv)
{
    MPI_Comm other, all, copy;
    start(argc, argv);
    MPI_Comm_get_parent(&other);
    bool is_child = other != MPI_COMM_NULL;
    if (!is_child)
        MPI_Comm_spawn(argv[0], argv + 1, 1, MPI_INFO_NULL, 0, WORLD, &other, MPI_ERRCODES_IGNORE);
    MPI_Intercomm_merge(other, !is_child, &all);
    MPI_Comm_dup(all, &copy);
    MPI_Bcast(&size, 1, MPI_INT, 2, copy);
    if (!faulty || !is_child) {
        MPI_Barrier(copy); /* @site */
        MPI_Comm_free(&copy);
        MPI_Comm_free(&all);
        MPI_Comm_disconnect(&other);
    }
    return MPI_Finalize(); /* @site */
}

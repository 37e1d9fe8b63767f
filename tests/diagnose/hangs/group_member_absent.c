/* A member of a group is in a barrier instead of making the group's communicator.
 * @hangs @ranks 3
 * @expect error deadlock 0 1
 * @says rank 2 only waits */
#include "../case.h"

int main(int argc, char **argv)
{
    MPI_Group all, pair;
    MPI_Comm comm;
    start(argc, argv);
    MPI_Comm_group(WORLD, &all);
    MPI_Group_incl(all, 2, (int[]){0, 1}, &pair);
    if (rank < 2 - faulty) {
        MPI_Comm_create_group(WORLD, pair, 0, &comm); /* @site */
        MPI_Comm_free(&comm);
    }
    MPI_Barrier(WORLD); /* @site */
    MPI_Group_free(&pair);
    MPI_Group_free(&all);
    return MPI_Finalize();
}

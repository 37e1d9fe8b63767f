/* patient FILE: rank 0 listens for a message that nobody sends, until its time is up, while rank 1
 * waits for it. The time is up when FILE exists, so that a test can say when. */
#include "case.h"

int main(int argc, char **argv)
{
    int found = 0;
    start(argc, argv);
    for (; rank == 0 && !found && access(argv[1], F_OK) != 0; usleep(10000))
        MPI_Iprobe(1, 0, WORLD, &found, MPI_STATUS_IGNORE);
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

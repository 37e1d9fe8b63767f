/* Two pairs of ranks deadlock at the same line, which is one finding.
 * @hangs @ranks 4 @full
 * @expect error deadlock 0 1 2 3
 * @says likely cause: rank 1 sends tag 1 to rank 0
 * @says deadlock among ranks 0-3, in 2 separate cycles */
#include "../case.h"

int main(int argc, char **argv)
{
    int value = 0;
    start(argc, argv);
    int tag = faulty ? rank % 2 : 0, peer = rank ^ 1;
    MPI_Status status;
    MPI_Sendrecv_replace(&value, 1, MPI_INT, peer, tag, peer, tag, WORLD, &status); /* @site */
    return MPI_Finalize();
}

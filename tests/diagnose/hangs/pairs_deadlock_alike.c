/* Two pairs of ranks deadlock at the same line, which is one finding.
 * @hangs @ranks 4 @full
 * @expect error deadlock 0 1 2 3
 * @says deadlock among ranks 0-3, in 2 separate cycles */
#include "../case.h"

int main(int argc, char **argv)
{
    int in;
    start(argc, argv);
    int tag = faulty ? rank % 2 : 0, partner = rank ^ 1;
    MPI_Status *status = MPI_STATUS_IGNORE;
    MPI_Sendrecv(&rank, 1, MPI_INT, partner, tag, &in, 1, MPI_INT, partner, tag, WORLD,
                 status); /* @site */
    return MPI_Finalize();
}

/* An exception from a function of a system header ends the rank. The program's line is named.
 * @full
 * @expect error exception 1
 * @says rank 1 threw std::out_of_range: vector::_M_range_check
 * @never pthread_kill */
#define OMPI_SKIP_MPICXX
#include "../case.h"
#include <vector>

int main(int argc, char **argv)
{
    start(argc, argv);
    std::vector<int> counts(faulty ? 1 : size);
    counts.at(rank) = 1; /* @site */
    MPI_Barrier(WORLD);
    return MPI_Finalize();
}

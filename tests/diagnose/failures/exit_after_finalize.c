/* One rank gives up in good order, and returns a failure from main.
 * @expect error failed-exit 1
 * @says rank 1 exited with status 1 */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    MPI_Finalize(); /* @site */
    return faulty && rank == 1;
}

/* One line makes several calls, as it does in a loop that the compiler has unrolled.
 * @expect note leak 0 1
 * @says never freed 3 communicators */
#include "../case.h"

#define DUP(made) MPI_Comm_dup(WORLD, made)

int main(int argc, char **argv)
{
    MPI_Comm copies[3];
    start(argc, argv);
    DUP(copies), DUP(copies + 1), DUP(copies + 2); /* @site */
    for (int index = 0; !faulty && index < 3; index++)
        MPI_Comm_free(&copies[index]);
    return MPI_Finalize();
}

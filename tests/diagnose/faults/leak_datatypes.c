/* A datatype is made in every step, and never freed.
 * @expect warning leak 0 1
 * @says never freed 50 datatypes made by MPI_Type_contiguous */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    for (int step = 0; step < 50; step++) {
        MPI_Datatype row;
        MPI_Type_contiguous(step + 1, MPI_INT, &row); /* @site */
        if (!faulty)
            MPI_Type_free(&row);
    }
    return MPI_Finalize();
}

/* Two ranks put a column each into rank 0's matrix between two fences, and choose the same one.
 * @ranks 3 @optimised
 * @expect error rma-race 1 2
 * @says for byte 8 of win1 on rank 0
 * @says no fence lies between them */
#include "../case.h"

int main(int argc, char **argv)
{
    double *matrix, values[4] = {0};
    MPI_Datatype column;
    MPI_Win win;
    start(argc, argv);
    MPI_Type_vector(4, 1, 4, MPI_DOUBLE, &column);
    MPI_Type_commit(&column);
    MPI_Win_allocate(16 * sizeof(double), sizeof(double), MPI_INFO_NULL, WORLD, &matrix, &win);
    MPI_Win_fence(0, win);
    for (int step = 0; step < 3; step++) {
        if (rank)
            MPI_Put(values, 4, MPI_DOUBLE, 0, faulty ? 1 : rank, 1, column, win); /* @site */
        MPI_Win_fence(0, win);
    }
    MPI_Win_free(&win);
    MPI_Type_free(&column);
    return MPI_Finalize();
}

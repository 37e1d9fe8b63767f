/* A subarray reaches past its array.
 * @optimised
 * @ranks 1
 * @expect error mpi-error 0
 * @says with subsize 4 from start 5 in dimension 1, which is no part of its size 8 */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int sizes[] = {8, 8}, parts[] = {4, 4}, starts[] = {0, faulty ? 5 : 4};
    MPI_Datatype type;
    MPI_Type_create_subarray(2, sizes, parts, starts, MPI_ORDER_C, MPI_INT, &type); /* @site */
    MPI_Type_free(&type);
    return MPI_Finalize();
}

/* The blocks of a receive's datatype overlap. A send may have such a type.
 * @optimised
 * @expect error mpi-error 1
 * @says whose blocks overlap */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int data[8] = {0};
    MPI_Datatype type;
    MPI_Type_indexed(2, (int[]){2, 2}, (int[]){4, faulty || rank == 0 ? 3 : 0}, MPI_INT, &type);
    MPI_Type_commit(&type);
    if (rank == 0)
        MPI_Send(data, 1, type, 1, 0, WORLD);
    else
        MPI_Recv(data, 1, type, 0, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
    MPI_Type_free(&type);
    return MPI_Finalize();
}

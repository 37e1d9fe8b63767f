/* Two structs differ in their last member. Their layouts may differ.
 * @expect error type-mismatch 0 1
 * @says element 3 is sent as MPI_INT but received as MPI_FLOAT */
#include "../case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    _Alignas(double) char memory[128] = {0};
    MPI_Datatype record, types[] = {MPI_INT, MPI_DOUBLE, faulty && rank ? MPI_FLOAT : MPI_INT};
    MPI_Type_create_struct(3, (int[]){2, 1, 1}, (MPI_Aint[]){0, 8 + 8 * rank, 24}, types, &record);
    MPI_Type_commit(&record);
    if (rank == 0)
        MPI_Send(memory, 2, record, 1, 0, WORLD); /* @site */
    else
        MPI_Recv(memory, 3, record, 0, 0, WORLD, MPI_STATUS_IGNORE); /* @site */
    MPI_Type_free(&record);
    return MPI_Finalize();
}

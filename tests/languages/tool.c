/* A PMPI tool. It counts sends, makes queries of its own, and adds the counts up at the end. */
#include <mpi.h>
#include <stdio.h>

static int sent;

int MPI_Send(const void *buffer, int count, MPI_Datatype type, int dest, int tag, MPI_Comm comm)
{
    int size = 0;
    PMPI_Type_size(type, &size);
    int result = PMPI_Send(buffer, count, type, dest, tag, comm);
    sent += count * size;
    return result;
}

/* With optimisation this is a jump. */
int MPI_Barrier(MPI_Comm comm)
{
    sent += 100;
    return PMPI_Barrier(comm);
}

int MPI_Finalize(void)
{
    int rank = 0, total = 0;
    PMPI_Comm_rank(MPI_COMM_WORLD, &rank);
    PMPI_Reduce(&sent, &total, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
    if (rank == 0)
        printf("the tool counted %d\n", total);
    return PMPI_Finalize();
}

/* One rank of a large job that hangs, on the stand-in MPI of the benchmarks. Rank 1 sends rank 0 a
 * wrong tag. Of the rest, half queue behind rank 0 and half wait in a reduction.
 *
 * With -DSTUCK this is a library that goes before the stand-in, whose waits never end. */
#include <mpi.h>
#include <unistd.h>

#ifdef STUCK

static int never_return(void)
{
    sleep(2);
    _exit(0);
}

int PMPI_Waitall(int count, MPI_Request requests[], MPI_Status statuses[])
{
    (void)count, (void)requests, (void)statuses;
    return never_return();
}

int PMPI_Allreduce(const void *in, void *out, int count, MPI_Datatype type, MPI_Op op,
                   MPI_Comm comm)
{
    (void)in, (void)out, (void)count, (void)type, (void)op, (void)comm;
    return never_return();
}

#pragma weak MPI_Waitall = PMPI_Waitall
#pragma weak MPI_Allreduce = PMPI_Allreduce

#else

int main(int argc, char **argv)
{
    int rank, size;
    double cell = 0, sum;
    MPI_Request request;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    if (rank == 1) {
        MPI_Isend(&cell, 1, MPI_DOUBLE, 0, 8, MPI_COMM_WORLD, &request);
    } else if (rank < size / 2) {
        int source = rank == 0 ? 1 : rank == 2 ? 0 : rank - 1;
        MPI_Irecv(&cell, 1, MPI_DOUBLE, source, 7, MPI_COMM_WORLD, &request);
        MPI_Waitall(1, &request, &(MPI_Status){0});
    }
    return MPI_Allreduce(&cell, &sum, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
}

#endif

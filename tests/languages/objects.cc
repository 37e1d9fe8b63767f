// On 1 rank: MPI that starts before main and ends after it, and an error handler that throws.
#define OMPI_SKIP_MPICXX
#define MPICH_SKIP_MPICXX
#include <cstdio>
#include <mpi.h>
#include <stdexcept>

namespace
{

struct Runtime {
    Runtime()
    {
        MPI_Init(nullptr, nullptr);
    }
    ~Runtime()
    {
        MPI_Finalize();
    }
} runtime;

struct Copy {
    MPI_Comm comm;
    Copy()
    {
        MPI_Comm_dup(MPI_COMM_WORLD, &comm);
    }
    ~Copy()
    {
        MPI_Comm_free(&comm);
    }
};

void raise(MPI_Comm *, int *, ...)
{
    throw std::runtime_error("caught");
}

} // namespace

int main()
{
    MPI_Errhandler throwing;
    MPI_Comm_create_errhandler(raise, &throwing);
    for (int round = 0; round < 40; round++) { // more than calls can nest
        try {
            Copy copy;
            MPI_Comm_set_errhandler(copy.comm, throwing);
            MPI_Send(&round, 1, MPI_INT, 9, round, copy.comm);
        } catch (const std::runtime_error &error) {
            std::puts(error.what());
        }
    }
    MPI_Errhandler_free(&throwing);
}

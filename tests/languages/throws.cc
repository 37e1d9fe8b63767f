// On 1 rank: throws as the argument says.
#define OMPI_SKIP_MPICXX
#define MPICH_SKIP_MPICXX
#include <cstdlib>
#include <mpi.h>
#include <stdexcept>
#include <string>

struct Tagged {
    virtual ~Tagged() = default;
    int tag = 0;
};

struct MeshError : Tagged, virtual std::exception {
    const char *what() const noexcept override
    {
        return "no mesh at s3://me:hunter2@host\033[0m";
    }
};

static void fail()
{
    throw MeshError(); // throws
}

static void promise_not_to() noexcept
{
    fail();
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    std::string way = argv[1];
    if (way == "noexcept")
        promise_not_to();
    if (way == "number")
        throw 7;
    if (way == "again")
        std::rethrow_exception(std::make_exception_ptr(std::range_error("from a future")));
    try {
        fail();
    } catch (const std::exception &) {
        if (way == "abort")
            std::abort();
        MPI_Abort(MPI_COMM_WORLD, 5);
    }
}

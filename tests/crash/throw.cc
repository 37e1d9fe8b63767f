// With no argument an exception goes uncaught. With one, pthread_exit() must run a destructor.
// With two, the standard library throws.
#define OMPI_SKIP_MPICXX
#define MPICH_SKIP_MPICXX
#include <cstdio>
#include <mpi.h>
#include <pthread.h>
#include <stdexcept>
#include <vector>

namespace solver
{
struct Grid {
    ~Grid()
    {
        std::puts("destructor ran");
    }
    void refine(int levels)
    {
        if (levels)
            throw std::runtime_error("too fine");
        std::vector<int>().at(1);
    }
};
} // namespace solver

static void *leave(void *)
{
    solver::Grid grid;
    pthread_exit(nullptr);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    pthread_t thread;
    if (argc == 2) {
        pthread_create(&thread, nullptr, leave, nullptr);
        pthread_join(thread, nullptr);
    } else {
        solver::Grid().refine(argc == 1);
    }
    return MPI_Finalize();
}

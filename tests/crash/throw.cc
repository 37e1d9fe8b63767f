// With no argument an exception goes uncaught. With one, pthread_exit() must run a destructor.
#define OMPI_SKIP_MPICXX
#define MPICH_SKIP_MPICXX
#include <cstdio>
#include <mpi.h>
#include <pthread.h>
#include <stdexcept>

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
    if (argc > 1) {
        pthread_create(&thread, nullptr, leave, nullptr);
        pthread_join(thread, nullptr);
    } else {
        solver::Grid().refine(3);
    }
    return MPI_Finalize();
}

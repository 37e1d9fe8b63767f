// All calls go through one helper. Rank 1 leaves out a sum, and waits for the result instead.
// @hangs @optimised
// @expect error deadlock 0 1
// @says MPI_Allreduce at helper_class.cc:\d+, called from Solver::residual at helper_class.cc:37
// @says Link::run was called from Solver::report at helper_class.cc:\d+, from main at
#include "../case.h"

enum class Step {
    sum,
    send,
    receive
};

struct Link {
    [[gnu::noinline]] static double run(Step step, double value)
    {
        if (step == Step::sum)
            MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_DOUBLE, MPI_SUM, WORLD); // @site
        else if (step == Step::send)
            MPI_Send(&value, 1, MPI_DOUBLE, 1, 0, WORLD);
        else
            MPI_Recv(&value, 1, MPI_DOUBLE, 0, 0, WORLD, MPI_STATUS_IGNORE); // @site
        return value;
    }
};

struct Solver {
    double total = 0;

    [[gnu::noinline]] void mass()
    {
        total += Link::run(Step::sum, 1);
    }

    [[gnu::noinline]] void residual()
    {
        total += Link::run(Step::sum, 2);
    }

    [[gnu::noinline]] void report()
    {
        total += Link::run(rank ? Step::receive : Step::send, total);
    }
};

int main(int argc, char **argv)
{
    start(argc, argv);
    Solver solver;
    solver.mass();
    if (!faulty || rank == 0)
        solver.residual();
    solver.report();
    return MPI_Finalize();
}

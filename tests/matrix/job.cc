// Rank 1 fails in the way that the argument names, while rank 0 waits for it.
#include <chrono>
#include <cstdlib>
#include <memory>
#include <mpi.h>
#include <string>
#include <thread>
#include <vector>

namespace
{
struct Solver {
    std::vector<int> values = std::vector<int>(1);
    std::unique_ptr<int> missing;

    void fail(const std::string &way)
    {
        if (way == "crash")
            *missing = 1; // crashes
        if (way == "abort")
            MPI_Abort(MPI_COMM_WORLD, 7); // aborts
        if (way == "error")
            MPI_Send(values.data(), 1, MPI_INT, 99, 0, MPI_COMM_WORLD); // errs
        if (way == "exit")
            std::exit(3); // exits
        if (way == "hang")
            MPI_Recv(values.data(), 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE); // hangs
        if (way == "sleep")
            std::this_thread::sleep_for(std::chrono::minutes(10)); // sleeps
    }
};
} // namespace

int main(int argc, char **argv)
{
    int rank, value = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD); // meets
    const std::string way = argv[1];
    if (rank == 1)
        Solver().fail(way);
    MPI_Barrier(MPI_COMM_WORLD); // waits
    MPI_Finalize();
    if (rank == 1 && way == "status")
        std::exit(1); // gives up
}

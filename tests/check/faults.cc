#include <mpi.h>
#include <numeric>
#include <string>
#include <vector>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    bool faulty = rank == 0 && (argc < 2 || argv[1] != std::string("correct"));
    std::vector<double> in(100), out(100, 1);
    MPI_Request request;

    MPI_Irecv(in.data(), 100, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, &request); // @call sum
    MPI_Send(out.data(), 100, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD);
    if (!faulty)
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    out[0] = std::accumulate(in.begin(), in.end(), 0.0); // @error sum: read a buffer
    MPI_Wait(&request, MPI_STATUS_IGNORE);

    MPI_Isend(out.data(), 100, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, &request); // @call push
    MPI_Recv(in.data(), 100, MPI_DOUBLE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (!faulty)
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    out.push_back(2); // @error push: freed a send buffer
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    return MPI_Finalize();
}

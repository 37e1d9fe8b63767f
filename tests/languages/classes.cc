// On 2 ranks, through the C++ bindings of MPI 2.
#include <cstdio>
#include <mpi.h>

int main(int argc, char **argv)
{
    MPI::Init(argc, argv);
    int me = MPI::COMM_WORLD.Get_rank(), sum = me + 1, got = -1;
    MPI::Intracomm copy = MPI::COMM_WORLD.Dup();
    copy.Allreduce(MPI::IN_PLACE, &sum, 1, MPI::INT, MPI::SUM);
    MPI::Request request = copy.Irecv(&got, 1, MPI::INT, 1 - me, 3);
    copy.Send(&me, 1, MPI::INT, 1 - me, 3);
    request.Wait();
    copy.Free();
    MPI::Finalize();
    std::fputs(sum == 3 && got == 1 - me ? "ok\n" : "wrong\n", stdout);
}

/* Every rank of a ring sends first, more than MPI buffers.
 * @hangs @ranks 3
 * @expect error deadlock 0 1 2
 * @says for rank 1 to receive tag 0
 * @says MPI need not buffer 4194304 bytes */
#include "../case.h"

enum {
    COUNT = 1 << 20
};
static int out[COUNT], in[COUNT];

int main(int argc, char **argv)
{
    start(argc, argv);
    int next = (rank + 1) % size, previous = (rank + size - 1) % size;
    bool sends_first = faulty || rank == 0;
    if (sends_first)
        MPI_Send(out, COUNT, MPI_INT, next, 0, WORLD); /* @site */
    MPI_Recv(in, COUNT, MPI_INT, previous, 0, WORLD, MPI_STATUS_IGNORE);
    if (!sends_first)
        MPI_Send(out, COUNT, MPI_INT, next, 0, WORLD);
    return MPI_Finalize();
}

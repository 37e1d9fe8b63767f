/* A parent disconnects from its workers, which still wait to be told that the work is over.
 * @hangs @ranks 1 @on openmpi
 * @expect error deadlock 0
 * @says ^deadlock between rank 0, and ranks 0 and 1 of world 1\n
 * @says rank 1 of world 1 waits in MPI_Recv at \S+ for any tag from rank 0 on
 * @says likely cause: rank 0 went on to MPI_Comm_disconnect without sending that message */
#include "../case.h"

enum {
    WORK,
    STOP,
};

int main(int argc, char **argv)
{
    MPI_Comm other;
    MPI_Status order = {.MPI_TAG = WORK};
    start(argc, argv);
    MPI_Comm_get_parent(&other);
    if (other == MPI_COMM_NULL) {
        MPI_Comm_spawn(argv[0], argv + 1, 2, MPI_INFO_NULL, 0, WORLD, &other, MPI_ERRCODES_IGNORE);
        for (int tag = WORK; tag <= (faulty ? WORK : STOP); tag++)
            for (int worker = 0; worker < 2; worker++)
                MPI_Send(NULL, 0, MPI_INT, worker, tag, other);
    } else {
        while (order.MPI_TAG != STOP)
            MPI_Recv(NULL, 0, MPI_INT, 0, MPI_ANY_TAG, other, &order); /* @site */
    }
    MPI_Comm_disconnect(&other); /* @site */
    return MPI_Finalize();
}

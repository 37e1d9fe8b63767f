/* steps [COUNT [pause|stray]]: a correct program whose operations reach from one step into the
 * next, so that any part cut out of its trace leaves loose ends. With "stray" it ends in a fault.
 */
#include "case.h"

int main(int argc, char **argv)
{
    start(argc, argv);
    int steps = argc > 1 ? atoi(argv[1]) : 3, out = 0, value = 0, *memory;
    const char *mode = argc > 2 ? argv[2] : "";
    int next = (rank + 1) % size, previous = (rank + size - 1) % size;
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Win win;
    MPI_Win_allocate(sizeof(int), sizeof(int), MPI_INFO_NULL, WORLD, &memory, &win);

    for (int step = 0; step < steps; step++) {
        if (step)
            MPI_Recv(&value, 1, MPI_INT, previous, (step - 1) % 7, WORLD, MPI_STATUS_IGNORE);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        MPI_Bcast(&out, 1, MPI_INT, 0, WORLD);
        MPI_Isend(&out, 1, MPI_INT, next, step % 7, WORLD, &request);

        MPI_Win_fence(0, win);
        MPI_Get(&value, 1, MPI_INT, next, 0, 1, MPI_INT, win);
        if (rank == 1 && strcmp(mode, "pause") == 0)
            MPI_Pcontrol(step % 3);
        MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
        MPI_Win_lock(MPI_LOCK_SHARED, next, 0, win);
        MPI_Get(&value, 1, MPI_INT, next, 0, 1, MPI_INT, win);
        MPI_Win_unlock(next, win);
    }
    if (steps)
        MPI_Recv(&value, 1, MPI_INT, previous, (steps - 1) % 7, WORLD, MPI_STATUS_IGNORE);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    if (strcmp(mode, "stray") == 0) {
        MPI_Isend(&out, 1, MPI_INT, next, 99, WORLD, &request); /* stray message */
        MPI_Request_free(&request);
    }
    MPI_Win_free(&win);
    return MPI_Finalize();
}

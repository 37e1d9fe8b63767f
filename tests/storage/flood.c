/* Calls MPI without pause, and passes a message round the ranks now and then.
 * usage: flood CALLS [UNTIL [deadlock]]
 * Makes the file "flooded" after CALLS calls, and goes on until the file UNTIL exists. With SPAWN
 * in the environment, it first starts that many more processes, as a world of their own. */
#include <fcntl.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    CALLS_A_ROUND = 20000
};

int main(int argc, char **argv)
{
    int rank, size, value = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm ring, parent, children;
    MPI_Comm_get_parent(&parent);
    const char *spawn = getenv("SPAWN");
    if (spawn && parent == MPI_COMM_NULL)
        MPI_Comm_spawn(argv[0], argv + 1, (int)strtol(spawn, NULL, 10), MPI_INFO_NULL, 0,
                       MPI_COMM_WORLD, &children, MPI_ERRCODES_IGNORE);
    MPI_Comm_dup(MPI_COMM_WORLD, &ring);
    MPI_Comm_rank(ring, &rank);
    MPI_Comm_size(ring, &size);
    int next = (rank + 1) % size, previous = (rank + size - 1) % size;
    long wanted = strtol(argv[1], NULL, 10), calls = 0;
    for (int done = 0; !done;) {
        for (int i = 0; i < CALLS_A_ROUND && i < wanted; i++, calls++)
            MPI_Send(&value, 1, MPI_INT, MPI_PROC_NULL, i, ring);
        MPI_Sendrecv_replace(&value, 1, MPI_INT, next, 1, previous, 1, ring, MPI_STATUS_IGNORE);
        if (calls >= wanted)
            close(open("flooded", O_WRONLY | O_CREAT, 0600));
        done = calls >= wanted && (argc < 3 || access(argv[2], F_OK) == 0);
        MPI_Bcast(&done, 1, MPI_INT, 0, ring);
    }
    if (argc > 3)
        MPI_Recv(&value, 1, MPI_INT, next, 2, ring, MPI_STATUS_IGNORE); /* the deadlock */
    MPI_Comm_free(&ring);
    MPI_Finalize();
    if (rank == 0 && parent == MPI_COMM_NULL)
        puts("ok");
    return 0;
}

/* pending KIND COUNT: two ranks with that many operations pending at once. Rank 1 sends in the
 * order in which rank 0 posts, so that the MPI itself searches no long queue. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *kind;

static int is(const char *name)
{
    return strcmp(kind, name) == 0;
}

static int tag_of(int i)
{
    return is("plain") || is("any-source") || is("communicators") ? 0 : i;
}

static void receive(int count, const MPI_Comm *comms, int *values)
{
    MPI_Request *requests = calloc(count, sizeof(MPI_Request));
    for (int i = 0; i < count; i++)
        MPI_Irecv(&values[i], 1, MPI_INT, is("any-source") ? MPI_ANY_SOURCE : 1,
                  is("any-tag") ? MPI_ANY_TAG : tag_of(i), comms[i], &requests[i]);
    MPI_Barrier(MPI_COMM_WORLD);
    for (int i = count - 1; i >= 0 && !is("leaked"); i--)
        MPI_Wait(&requests[i], MPI_STATUS_IGNORE);
    free(requests);
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: pending plain|any-source|any-tag|tags|communicators|unmatched|leaked COUNT\n",
              stderr);
        return 2;
    }
    kind = argv[1];
    int count = atoi(argv[2]), rank;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    int *values = calloc(count, sizeof(int));
    MPI_Comm *comms = calloc(count, sizeof(MPI_Comm));
    for (int i = 0; i < count; i++) {
        comms[i] = MPI_COMM_WORLD;
        if (is("communicators"))
            MPI_Comm_dup(MPI_COMM_WORLD, &comms[i]);
    }

    if (rank == 0 && !is("unmatched"))
        receive(count, comms, values);
    else
        MPI_Barrier(MPI_COMM_WORLD);
    for (int i = 0; rank == 1 && i < count; i++)
        MPI_Send(&values[i], 1, MPI_INT, 0, tag_of(i), comms[i]);
    MPI_Barrier(MPI_COMM_WORLD);

    for (int i = 0; is("communicators") && i < count; i++)
        MPI_Comm_free(&comms[i]);
    MPI_Finalize();
    free(comms);
    free(values);
    return 0;
}

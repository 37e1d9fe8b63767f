/* Leaks requests through one helper, from the callers that the argument selects. */
#include "case.h"

static void post(void)
{
    static int values[1000], used;
    MPI_Request request;
    MPI_Irecv(&values[used++], 1, MPI_INT, 0, 0, MPI_COMM_SELF, &request); /* helper */
}

static void descend(int depth)
{
    if (depth) {
        descend(depth - 1);
        descend(depth - 1);
    }
    post(); /* in recursion */
}

int main(int argc, char **argv)
{
    start(argc, argv);
    if (strcmp(argv[1], "two") == 0) {
        for (int step = 0; step < 5; step++)
            post(); /* in a loop */
        descend(3);
    } else {
        post();
        post();
        post();
        post();
        post(); /* fifth */
        post(); /* sixth */
    }
    return MPI_Finalize();
}

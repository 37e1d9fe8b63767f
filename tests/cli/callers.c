/* One helper makes every barrier: once for prepare(), and three times for step(). Each step first
 * sleeps for STEP_MS milliseconds. */
#include <mpi.h>
#include <stdlib.h>
#include <unistd.h>

static void meet(void)
{
    MPI_Barrier(MPI_COMM_WORLD);
}

static void prepare(void)
{
    meet(); /* in prepare */
}

static void step(void)
{
    const char *pause = getenv("STEP_MS");
    usleep(pause ? 1000 * strtoul(pause, NULL, 10) : 0);
    meet(); /* in step */
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    prepare();
    for (int i = 0; i < 3; i++)
        step(); /* in main */
    MPI_Finalize();
    return 0;
}

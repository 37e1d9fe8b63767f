/* Calls the functions that its arguments name. The test writes each in a util.c of its own. */
#include <mpi.h>
#include <string.h>

void io(void);
void net(void);

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    for (int i = 1; i < argc; i++)
        (strcmp(argv[i], "io") == 0 ? io : net)();
    return MPI_Finalize();
}

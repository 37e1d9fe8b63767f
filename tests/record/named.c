/* Aborts two frames deep. With -rdynamic, stripping leaves only the outer function's symbol. */
#include <mpi.h>

void exported(void);

static void hidden(void);

void exported(void)
{
    hidden(); /* outer */
}

static void hidden(void)
{
    MPI_Abort(MPI_COMM_WORLD, 3); /* inner */
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    exported();
    return 0;
}

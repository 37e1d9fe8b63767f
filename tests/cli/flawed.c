/* Passes, with the silent faults that its arguments name: `file` (a warning) and `request` (an
 * error). `callers` reaches the first from six lines. With `fail` it exits with 3. */
#include <mpi.h>
#include <string.h>

static void open_shared(const char *name)
{
    MPI_File file;
    MPI_File_open(MPI_COMM_SELF, name, MPI_MODE_CREATE | MPI_MODE_WRONLY, MPI_INFO_NULL, &file);
}

static void start_log(void)
{
    open_shared("log"); /* the log's caller */
}

#define CALLER(name)                                                                               \
    static void name(void)                                                                         \
    {                                                                                              \
        open_shared(#name);                                                                        \
    }

CALLER(known_1)
CALLER(known_2)
CALLER(known_3)
CALLER(known_4)
CALLER(known_5)
CALLER(new_one)

static void listen_for_news(void)
{
    static int news;
    MPI_Request request;
    MPI_Irecv(&news, 1, MPI_INT, 0, 5, MPI_COMM_WORLD, &request);
}

int main(int argc, char **argv)
{
    int status = 0;
    MPI_Init(&argc, &argv);
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "file") == 0)
            start_log();
        if (strcmp(argv[i], "request") == 0)
            listen_for_news();
        if (strcmp(argv[i], "callers") == 0)
            known_1(), known_2(), known_3(), known_4(), known_5(), new_one();
        if (strcmp(argv[i], "fail") == 0)
            status = 3;
    }
    MPI_Finalize();
    return status;
}

/* On 2 ranks: what a program may do before MPI_Init, in children, and after MPI_Finalize. */
#include <errno.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static void at_end(void)
{
    int finalized = 0;
    MPI_Finalized(&finalized);
}

static int run_child(void (*leave)(int status))
{
    int status = -1;
    pid_t child = fork();
    if (child == 0) {
        MPI_Wtick();
        leave(3);
    }
    waitpid(child, &status, 0);
    return WEXITSTATUS(status);
}

int main(void)
{
    static char library[MPI_MAX_LIBRARY_VERSION_STRING];
    int running = 1, length, major, minor;
    char text[64] = "";
    errno = EDOM;
    MPI_Initialized(&running);
    int kept_errno = errno == EDOM;
    MPI_Get_library_version(library, &length);
    MPI_Init(NULL, NULL);
    atexit(at_end);

    MPI_Barrier(MPI_COMM_WORLD);
    int statuses = run_child(exit) + run_child(_exit) + WEXITSTATUS(system("exit 4"));
    FILE *pipe = popen("(echo shell | cat) 2>&1", "r");
    fread(text, 1, sizeof text - 1, pipe);
    pclose(pipe);
    MPI_Barrier(MPI_COMM_WORLD);

    MPI_Finalize();
    MPI_Get_version(&major, &minor);
    printf("%d %d %d %s", running, kept_errno, statuses, text);
}

/* An MPI program that does what its arguments say, in order. `on RANK` keeps the next step to one
 * rank. Without `init` it is cheap to start, and has only its launcher's word for its rank. */
#include <fcntl.h>
#include <mpi.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static int rank = -1, size;
static char *program;

static void query(void)
{
    int started;
    MPI_Initialized(&started);
}

static void init(void)
{
    MPI_Init(NULL, NULL);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
}

static void finalize(void)
{
    MPI_Finalize();
}

static void barrier(void)
{
    MPI_Barrier(MPI_COMM_WORLD);
}

/* A token goes round. Its tag counts the hops, so the order of the receives is known. */
static void relay(const char *rounds)
{
    int token = 0, last = atoi(rounds) * size;
    for (int hop = 0; hop < last; hop++) {
        if (hop % size == rank)
            MPI_Send(&token, 1, MPI_INT, (rank + 1) % size, hop, MPI_COMM_WORLD);
        if ((hop + 1) % size == rank)
            MPI_Recv(&token, 1, MPI_INT, hop % size, hop, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        usleep(500);
    }
}

/* Every rank passes a value to the right, and then one to the left. */
static void exchange(void)
{
    int value = 0, neighbours[] = {(rank + 1) % size, (rank + size - 1) % size};
    for (int i = 0; i < 2; i++)
        MPI_Sendrecv(&rank, 1, MPI_INT, neighbours[i], 0, &value, 1, MPI_INT, neighbours[!i], 0,
                     MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void deadlock(void)
{
    int never;
    MPI_Recv(&never, 1, MPI_INT, (rank + 1) % size, 9999, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void spawn(const char *count)
{
    MPI_Comm other;
    char *steps[] = {"init", "leave", "finalize", NULL};
    MPI_Comm_spawn(program, steps, atoi(count), MPI_INFO_NULL, 0, MPI_COMM_WORLD, &other,
                   MPI_ERRCODES_IGNORE);
    MPI_Comm_disconnect(&other);
}

static void leave(void)
{
    MPI_Comm parent;
    MPI_Comm_get_parent(&parent);
    MPI_Comm_disconnect(&parent);
}

static void fork_child(void)
{
    if (fork() == 0) {
        query();
        exit(0);
    }
    wait(NULL);
}

static void shell(const char *command)
{
    if (system(command) != 0)
        exit(99);
}

static void replace(const char *command)
{
    execlp("sh", "sh", "-c", command, NULL);
}

static void abort_job(void)
{
    MPI_Abort(MPI_COMM_WORLD, 3);
}

static void touch(const char *path)
{
    close(open(path, O_WRONLY | O_CREAT, 0600));
}

static void await(const char *path)
{
    while (access(path, F_OK) != 0)
        usleep(20000);
}

static void enter(const char *folder)
{
    if (chdir(folder) != 0)
        exit(99);
}

static void print(const char *variable)
{
    printf("%s=%s\n", variable, getenv(variable) ? getenv(variable) : "(unset)");
    fflush(stdout);
}

static void raise_signal(const char *number)
{
    raise(atoi(number));
}

static void quit(const char *status)
{
    exit(atoi(status));
}

static const struct step {
    const char *name;
    void (*run)(void);
    void (*run_on)(const char *operand);
} steps[] = {
    {"query", query, NULL},        {"init", init, NULL},         {"finalize", finalize, NULL},
    {"barrier", barrier, NULL},    {"exchange", exchange, NULL}, {"deadlock", deadlock, NULL},
    {"leave", leave, NULL},        {"fork", fork_child, NULL},   {"relay", NULL, relay},
    {"spawn", NULL, spawn},        {"sh", NULL, shell},          {"touch", NULL, touch},
    {"await", NULL, await},        {"cd", NULL, enter},          {"print", NULL, print},
    {"raise", NULL, raise_signal}, {"exit", NULL, quit},         {"exec", NULL, replace},
    {"abort", abort_job, NULL},    {NULL, NULL, NULL},
};

int main(int argc, char **argv)
{
    program = argv[0];
    for (int at = 1; at < argc; at++) {
        int only = rank;
        if (strcmp(argv[at], "on") == 0) {
            only = atoi(argv[at + 1]);
            at += 2;
        }
        const struct step *step = steps;
        while (step->name && strcmp(step->name, argv[at]) != 0)
            step++;
        if (!step->name)
            return 98;
        at += !step->run;
        if (only == rank && step->run)
            step->run();
        else if (only == rank)
            step->run_on(argv[at]);
    }
    return 0;
}

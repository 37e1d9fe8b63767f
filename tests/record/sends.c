/* Makes COUNT sends with tags 0, 1, 2... to nobody. Halfway through it does what WEATHER names. */
#include <errno.h>
#include <fcntl.h>
#include <mpi.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static int own_files[2048];
static int own_file_count;
static jmp_buf escape;

static void require(int condition, const char *what)
{
    if (!condition) {
        printf("WRONG: %s\n", what);
        exit(9);
    }
}

static void use_up_descriptors(void)
{
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){1024, 1024});
    for (int file; (file = open("own", O_WRONLY | O_CREAT, 0600)) >= 0;)
        own_files[own_file_count++] = file;
}

/* Closes and reuses fitrace's descriptors; MPI would not survive the loss of its own. */
static void close_high_descriptors(void)
{
    int own = open("own", O_WRONLY | O_CREAT, 0600);
    for (int file = 700; file < 1024; file++)
        if (fcntl(file, F_GETFD) >= 0)
            own_files[own_file_count++] = dup2(own, file);
    require(own_file_count > 0, "found no descriptor to take");
}

static void *ask_rank(void *unused)
{
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    return unused;
}

static void run_short_threads(void)
{
    for (int i = 0; i < 3000; i++) {
        pthread_t thread;
        require(pthread_create(&thread, NULL, ask_rank, NULL) == 0, "no thread");
        pthread_join(thread, NULL);
    }
}

static void jump_out(MPI_Comm *comm, int *code, ...)
{
    (void)comm, (void)code;
    longjmp(escape, 1);
}

static void leave_a_call_by_longjmp(void)
{
    MPI_Errhandler handler;
    MPI_Comm_create_errhandler(jump_out, &handler);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
    MPI_Errhandler_free(&handler);
    if (!setjmp(escape))
        MPI_Send(NULL, 0, MPI_INT, 99, 0, MPI_COMM_SELF);
}

static void change_weather(const char *weather)
{
    if (strcmp(weather, "no-descriptors") == 0)
        use_up_descriptors();
    else if (strcmp(weather, "close-descriptors") == 0)
        close_high_descriptors();
    else if (strcmp(weather, "size-limit") == 0)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 20, 1 << 20});
    else if (strcmp(weather, "chdir") == 0)
        require(chdir("/") == 0, "no chdir");
    else if (strcmp(weather, "delete") == 0)
        require(system("rm -r fitrace.data") == 0, "nothing to delete"); /* NOLINT(cert-env33-c) */
    else if (strcmp(weather, "threads") == 0)
        run_short_threads();
    else if (strcmp(weather, "longjmp") == 0)
        leave_a_call_by_longjmp();
    else if (strcmp(weather, "rest") == 0)
        sleep(2);
}

int main(int argc, char **argv)
{
    long count = strtol(argv[1], NULL, 10);
    const char *weather = argc > 2 ? argv[2] : "";
    int level;
    MPI_Init_thread(NULL, NULL,
                    strcmp(weather, "threads") ? MPI_THREAD_SINGLE : MPI_THREAD_SERIALIZED, &level);
    for (long i = 0; i < count; i++) {
        if (i == count / 2)
            change_weather(weather);
        errno = EDOM;
        MPI_Send(&level, 1, MPI_INT, MPI_PROC_NULL, (int)i, MPI_COMM_WORLD); /* the send */
        require(errno == EDOM, "errno changed");
    }
    if (strcmp(weather, "kill") == 0 || strcmp(weather, "rest") == 0)
        raise(SIGKILL);
    for (int i = 0; i < own_file_count; i++) {
        struct stat status;
        require(fstat(own_files[i], &status) == 0 && status.st_size == 0, "my file was touched");
        close(own_files[i]);
    }
    MPI_Finalize();
    puts("ok");
    return 0;
}

/* Things that a process may do to itself. Usage: weather CASE */
#define _GNU_SOURCE 1
#include <errno.h>
#include <fcntl.h>
#include <mpi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void crash(void)
{
    *(volatile int *)8 = 1; /* the crash */
}

static void *call(void *wanted)
{
    int flag;
    if (wanted)
        MPI_Finalized(&flag);
    return NULL;
}

static void call_at_exit(void)
{
    call("in a handler");
}

static int count_mappings(void)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    int lines = 0;
    for (int c; (c = fgetc(maps)) != EOF;)
        lines += c == '\n';
    fclose(maps);
    return lines;
}

static void churn(void)
{
    int before = count_mappings();
    for (int round = 0; round < 100; round++) {
        pthread_t threads[30];
        for (int i = 0; i < 30; i++)
            pthread_create(&threads[i], NULL, call, i % 2 ? threads : NULL);
        for (int i = 0; i < 30; i++)
            pthread_join(threads[i], NULL);
    }
    printf("%s\n", count_mappings() - before < 500 ? "no leak" : "mappings leak");
}

static void children(void)
{
    int status;
    if (fork() == 0) {
        call("in the child");
        _exit(3);
    }
    wait(&status);
    printf("fork %d\n", WEXITSTATUS(status));
    printf("system %d\n", WEXITSTATUS(system("exit 4")));
    fflush(stdout);
    if (fork() == 0)
        execle("/bin/sh", "sh", "-c", "echo $0 kept $X", "execle", NULL,
               (char *[]){"X=its environment", NULL});
    wait(NULL);
    execlp("no-such-program", "nothing", NULL);
    printf("exec: %d\n", errno);
    call("after a failed exec");
}

int main(int argc, char **argv)
{
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    MPI_Barrier(MPI_COMM_WORLD);
    if (strcmp(argv[1], "churn") == 0)
        churn();
    if (strcmp(argv[1], "children") == 0)
        children();
    MPI_Finalize();

    if (strcmp(argv[1], "_exit") == 0)
        _exit(7);
    if (strcmp(argv[1], "exec") == 0)
        execlp("sh", "sh", "-c", "exit 8", NULL);
    if (strcmp(argv[1], "quick_exit") == 0 && at_quick_exit(call_at_exit) == 0)
        quick_exit(7);
    if (strcmp(argv[1], "fexecve") == 0)
        fexecve(open("/bin/sh", O_RDONLY), (char *[]){"sh", "-c", "exit 8", NULL}, environ);
    if (strcmp(argv[1], "closed") == 0) {
        for (int descriptor = 3; descriptor < 4096; descriptor++)
            close(descriptor);
        for (int i = 0; i < 64; i++)
            open("precious", O_RDWR | O_CREAT, 0600);
        if (chdir("/") == 0)
            crash();
    }
    if (strcmp(argv[1], "exhausted") == 0) {
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){1024, 1024});
        while (open("/dev/null", O_RDONLY) >= 0)
            continue;
        crash();
    }
    if (strcmp(argv[1], "deleted") == 0 && system("rm -r fitrace.data") == 0)
        crash();
    return 0;
}

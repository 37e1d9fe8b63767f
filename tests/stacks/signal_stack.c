/* signal_stack tiny|stale|sound: a thread sets such a signal stack and computes, while the main one
 * samples it with fitrace's own function. Prints what came of that. */
#include <dlfcn.h>
#include <mpi.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    SIZE = 1 << 16,
    TINY = 2048, /* MINSIGSTKSZ, before x86 had large vector registers */
};

static _Atomic pid_t tid;
static _Atomic bool enough;

static __attribute__((noinline)) void set_local_stack(void)
{
    char stack[SIZE];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = SIZE}, NULL);
}

/* Its array lies where that stack was. */
static __attribute__((noinline)) void compute(void)
{
    volatile char data[SIZE] = {0}, changed = 0;
    tid = gettid();
    while (!enough)
        continue;
    for (size_t i = 0; i < SIZE; i++)
        changed |= data[i];
    if (changed)
        puts("overwritten");
}

static void *work(void *kind)
{
    static char stack[SIZE];
    size_t size = strcmp(kind, "tiny") == 0 ? TINY : SIZE;
    if (strcmp(kind, "stale") == 0)
        set_local_stack();
    else
        sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = size}, NULL);
    compute();
    return NULL;
}

int main(int argc, char **argv)
{
    static long sample[1 << 14];
    bool (*take)(void *, pid_t) = dlsym(RTLD_DEFAULT, "ftr_sample_take");
    MPI_Init(&argc, &argv);
    pthread_t thread;
    pthread_create(&thread, NULL, work, argv[1]);
    while (!tid)
        usleep(1000);
    bool taken = false;
    for (int tries = 0; tries < 200 && !taken; tries++) {
        MPI_Barrier(MPI_COMM_SELF); /* so that the live thread takes no samples meanwhile */
        taken = take(sample, tid);
    }
    enough = true;
    pthread_join(thread, NULL);
    puts(taken ? "sampled" : "left alone");
    return MPI_Finalize();
}

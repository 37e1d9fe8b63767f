/* The last rank fails in the way that its argument names, with a receive pending. */
#include <mpi.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static int *volatile nowhere;
static volatile int zero;

static inline __attribute__((always_inline)) void store(int *place)
{
    *place = 1; /* inlined store */
}

static void segv(void)
{
    store(nowhere); /* segv here */
}

static void bus(void)
{
    volatile int *page = mmap(NULL, 4096, PROT_READ, MAP_SHARED, fileno(tmpfile()), 0);
    zero = *page; /* bus here */
}

static void fpe(void)
{
    zero = getpid() / zero; /* fpe here */
}

static void ill(void)
{
#if defined(__x86_64__)
#define ILLEGAL "ud2"
#else
#define ILLEGAL "udf #0"
#endif
    __asm__ volatile(ILLEGAL); /* ill here */
}

static void abrt(void)
{
    abort(); /* abort here */
}

static void null(void)
{
    ((void (*)(void))nowhere)(); /* null here */
}

/* On one line, since any of its instructions may be the one that overflows. */
/* clang-format off */
static void overflow(void) { volatile int room[64] = {0}; if (!zero) overflow(); zero = room[0]; } /* overflow here */
/* clang-format on */

/* With a second thread alive the allocator takes its lock, and still holds it when it aborts. */
static void heap(void)
{
    char *volatile block = malloc(5000);
    memset(block, 0xff, 5000 + 64 + zero);
    free(block); /* heap here */
}

static void inside(void)
{
    int sum;
    MPI_Allreduce((int *)8, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_SELF); /* inside here */
}

static void flood(void)
{
    for (int i = 0; i < 3000000; i++)
        MPI_Send(&i, 1, MPI_INT, MPI_PROC_NULL, (int)(random() % 30000), MPI_COMM_WORLD);
    *nowhere = 1; /* flood here */
}

extern void solve(int *cell) __attribute__((weak));

static void library(void)
{
    solve(nowhere);
}

static void trap(void)
{
    raise(SIGTRAP); /* trap here */
}

static void mpi_abort(void)
{
    MPI_Abort(MPI_COMM_WORLD, 7);
}

static sem_t inside_mpi;

static void stay(void *in, void *out, int *count, MPI_Datatype *type)
{
    (void)in, (void)out, (void)count, (void)type;
    sem_post(&inside_mpi);
    for (;;)
        pause();
}

static void *reduce(void *unused)
{
    int in = 0, out = 0;
    MPI_Op op;
    MPI_Op_create(stay, 1, &op);
    MPI_Reduce_local(&in, &out, 1, MPI_INT, op);
    return unused;
}

static void beside(void)
{
    pthread_t thread;
    sem_init(&inside_mpi, 0, 0);
    pthread_create(&thread, NULL, reduce, NULL);
    sem_wait(&inside_mpi);
    *nowhere = 1; /* beside here */
}

static const struct {
    const char *name;
    void (*fail)(void);
} ways[] = {{"segv", segv},           {"bus", bus},      {"fpe", fpe},           {"ill", ill},
            {"abort", abrt},          {"null", null},    {"overflow", overflow}, {"heap", heap},
            {"inside", inside},       {"flood", flood},  {"library", library},   {"trap", trap},
            {"mpi-abort", mpi_abort}, {"beside", beside}};

static void *fail(void *name)
{
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++)
        if (strcmp(name, ways[i].name) == 0)
            ways[i].fail(); /* dispatch */
    return NULL;
}

static void *idle(void *unused)
{
    pause();
    return unused;
}

int main(int argc, char **argv)
{
    int provided, rank, size, word;
    MPI_Request request;
    pthread_t thread;
    const char *where = argc > 2 ? argv[2] : "";
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    MPI_Irecv(&word, 1, MPI_INT, 0, 77, MPI_COMM_WORLD, &request);
    MPI_Barrier(MPI_COMM_WORLD);
    if (strcmp(where, "thread") == 0) {
        pthread_create(&thread, NULL, fail, argv[1]);
        pthread_join(thread, NULL);
    } else if (rank == size - 1 || strcmp(where, "everywhere") == 0) {
        pthread_create(&thread, NULL, idle, NULL);
        fail(argv[1]);
    }
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    return MPI_Finalize();
}

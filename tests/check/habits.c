/* Correct code that comes close to the buffers of pending operations. */
#include "common.h"
#include <assert.h>
#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>

static int data[64];

static void exchange(void *into, int count, MPI_Datatype type, MPI_Request *request)
{
    MPI_Irecv(into, count, type, 1 - rank, 0, WORLD, request); /* @call last */
    MPI_Send(other_end, count, type, 1 - rank, 0, WORLD);
}

STEP string_beside_a_buffer(void)
{
    static _Alignas(64) struct {
        char name[8];
        int values[62];
    } record = {"name", {0}};
    char *volatile name = record.name;
    MPI_Request request;
    exchange(record.values, 62, MPI_INT, &request);
    sink = (int)strlen(name) + !strchr(name, 'x') + (strcmp(name, "names") < 0);
    MPI_Wait(&request, IGNORE);
}

/* A compiler loads whole vectors, and drops the odd elements. */
__attribute__((noinline)) static void copy_evens(int *restrict to, const int *restrict from)
{
    for (int i = 0; i < 32; i++)
        to[i] = from[2 * i];
}

STEP loop_over_the_gaps(void)
{
    int evens[32];
    MPI_Request request;
    MPI_Datatype odds;
    MPI_Type_vector(32, 1, 2, MPI_INT, &odds);
    MPI_Type_commit(&odds);
    exchange(data + 1, 1, odds, &request);
    copy_evens(evens, data);
    for (int i = 0; i < 64; i += 2)
        data[i] = evens[i / 2] + 1;
    MPI_Wait(&request, IGNORE);
    MPI_Type_free(&odds);
}

STEP use_of_the_spare_room(void)
{
    MPI_Request request;
    MPI_Irecv(data, 64, MPI_INT, 1 - rank, 0, WORLD, &request);
    MPI_Send(other_end, 16, MPI_INT, 1 - rank, 0, WORLD);
    memset(data + 16, 1, 48 * sizeof *data);
    MPI_Wait(&request, IGNORE);
}

STEP ends_without_a_wait(void)
{
    MPI_Request request;
    MPI_Isend(data, 4, MPI_INT, 1 - rank, 0, WORLD, &request);
    MPI_Request_free(&request);
    MPI_Recv(other_end, 4, MPI_INT, 1 - rank, 0, WORLD, IGNORE);
    MPI_Barrier(WORLD);
    data[0]++;

    MPI_Irecv(data, 4, MPI_INT, 1 - rank, 9, WORLD, &request);
    MPI_Cancel(&request);
    MPI_Wait(&request, IGNORE);
    data[0]++;

    exchange(data, 4, MPI_INT, &request);
    for (int done = 0; !done;)
        MPI_Request_get_status(request, &done, IGNORE);
    data[0]++;
    MPI_Wait(&request, IGNORE);

    MPI_Irecv(data, 4, MPI_INT, MPI_PROC_NULL, 0, WORLD, &request);
    data[0]++;
    MPI_Wait(&request, IGNORE);
}

/* Small sends are complete from the start, and may all have one handle. */
STEP copied_requests(void)
{
    MPI_Request request, requests[100];
    int indices[100], done;
    for (int i = 0; i < 50; i++) {
        MPI_Isend(&data[i], 1, MPI_INT, 1 - rank, i, WORLD, &request);
        requests[i] = request;
        MPI_Irecv(&other_end[i], 1, MPI_INT, 1 - rank, i, WORLD, &requests[50 + i]);
    }
    while (MPI_Waitsome(100, requests, &done, indices, MPI_STATUSES_IGNORE), done > 0)
        for (int i = 0; i < done; i++)
            ++*(indices[i] < 50 ? &data[indices[i]] : &other_end[indices[i] - 50]);
}

STEP reads_of_what_is_sent(void)
{
    MPI_Request requests[2];
    MPI_Iallgather(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, data, 1, MPI_INT, WORLD, &requests[0]);
    MPI_Ibcast(other_end, 4, MPI_INT, 0, WORLD, &requests[1]);
    sink = data[rank] + (rank ? 0 : other_end[0]);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

STEP several_allocations(void)
{
    int *one = calloc(4, sizeof *one), *other = calloc(3, sizeof *other);
    int lengths[] = {4, (int)(malloc_usable_size(other) / sizeof *other)};
    MPI_Aint places[] = {0, (char *)other - (char *)one};
    MPI_Datatype both;
    MPI_Type_create_hindexed(2, lengths, places, MPI_INT, &both);
    MPI_Type_commit(&both);
    MPI_Bcast(one, 1, both, 0, WORLD);
    MPI_Type_free(&both);
    free(one);
    free(other);
}

/* A mapping that cannot be read stands in for a device's memory. No message is sent from it. */
STEP memory_of_a_device(void)
{
    void *device = mmap(NULL, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    MPI_Request request;
    MPI_Irecv(device, 1024, MPI_INT, 1 - rank, 9, WORLD, &request);
    MPI_Cancel(&request);
    MPI_Wait(&request, IGNORE);

    /* MPI has copied this small message by the time that it becomes unreadable. */
    mprotect(device, 4096, PROT_READ);
    MPI_Isend(device, 1, MPI_INT, 1 - rank, 0, WORLD, &request);
    MPI_Recv(other_end, 1, MPI_INT, 1 - rank, 0, WORLD, IGNORE);
    MPI_Barrier(WORLD);
    mprotect(device, 4096, PROT_NONE);
    errno = EDOM;
    MPI_Wait(&request, IGNORE);
    assert(errno != EFAULT);
}

STEP child_that_writes(void)
{
    MPI_Request request;
    int status;
    exchange(data, 4, MPI_INT, &request);
    if (fork() == 0)
        _exit(++*(volatile int *)data * 0);
    assert(wait(&status) > 0 && status == 0);
    MPI_Wait(&request, IGNORE);
}

static volatile sig_atomic_t signals;

static void count_signal(int signal)
{
    signals += signal > 0;
}

/* MPI's own store hits the watchpoint each time. */
STEP own_use_of_signals(void)
{
    MPI_Request request;
    sigset_t all, old;
    MPI_Irecv(data, 4, MPI_INT, 1 - rank, 0, WORLD, &request);
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &old);
    MPI_Ssend(other_end, 4, MPI_INT, 1 - rank, 0, WORLD);
    MPI_Barrier(WORLD);
    sigprocmask(SIG_SETMASK, &old, NULL);
    MPI_Wait(&request, IGNORE);

    MPI_Irecv(data, 4, MPI_INT, 1 - rank, 0, WORLD, &request);
    assert(signal(SIGURG, count_signal) == SIG_DFL);
    MPI_Ssend(other_end, 4, MPI_INT, 1 - rank, 0, WORLD);
    MPI_Wait(&request, IGNORE);
    raise(SIGURG);
    assert(signals == 1);
}

int main(int argc, char **argv)
{
    start(argc, argv);
    string_beside_a_buffer();
    loop_over_the_gaps();
    use_of_the_spare_room();
    ends_without_a_wait();
    copied_requests();
    reads_of_what_is_sent();
    several_allocations();
    memory_of_a_device();
    child_that_writes();
    own_use_of_signals();

    /* Watchpoints still work with the other signal. */
    MPI_Request request;
    exchange(data, 1, MPI_INT, &request);
    if (faulty && !rank)
        sink = data[0]; /* @error last: read a buffer */
    MPI_Wait(&request, IGNORE);
    return MPI_Finalize();
}

/* Two ranks work and wait in the pattern that argv[1] names. Each prints what its own clock saw:
 * when it began and ended, and how long each piece of work took. A busy machine stretches these,
 * so the test works out the efficiencies from them. */
#include <mpi.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

static double pieces[3];
static int piece_count, rank, token;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void pass(long milliseconds)
{
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}

static void work(long milliseconds)
{
    double begin = now();
    pass(milliseconds);
    pieces[piece_count++] = now() - begin;
}

/* It runs inside MPI, and so stands for a slow network. */
// NOLINTNEXTLINE(readability-non-const-parameter)
static void slow_operation(void *in, void *out, int *count, MPI_Datatype *type)
{
    (void)in, (void)out, (void)count, (void)type;
    pass(400);
}

static void imbalance(void)
{
    work(rank ? 900 : 300);
    MPI_Barrier(MPI_COMM_WORLD);
}

static void neighbours(void)
{
    MPI_Comm line;
    int received[2];
    MPI_Cart_create(MPI_COMM_WORLD, 1, (int[]){2}, (int[]){0}, 0, &line);
    work(rank ? 700 : 200);
    MPI_Neighbor_allgather(&token, 1, MPI_INT, received, 1, MPI_INT, line);
    work(rank ? 200 : 700);
    MPI_Comm_free(&line);
}

static void pipeline(void)
{
    if (rank == 1) {
        MPI_Probe(0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        MPI_Recv(&token, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    work(500);
    if (rank == 0)
        MPI_Send(&token, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
}

/* The root of a broadcast does not wait for the others, so the long pieces overlap. */
static void broadcast(void)
{
    work(rank ? 700 : 200);
    MPI_Bcast(&token, 1, MPI_INT, 0, MPI_COMM_WORLD);
    work(rank ? 200 : 700);
}

static void late_receiver(bool synchronous)
{
    static char data[1 << 20];
    work(rank ? 500 : 100);
    if (rank == 0 && synchronous)
        MPI_Ssend(data, 1, MPI_CHAR, 1, 0, MPI_COMM_WORLD);
    else if (rank == 0)
        MPI_Send(data, sizeof data, MPI_CHAR, 1, 0, MPI_COMM_WORLD);
    else
        MPI_Recv(data, sizeof data, MPI_CHAR, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    work(rank ? 100 : 500);
    MPI_Barrier(MPI_COMM_WORLD);
    work(rank ? 300 : 0);
}

static void synchronous(void)
{
    late_receiver(true);
}

static void large(void)
{
    late_receiver(false);
}

/* The receive is posted in time, but a large message moves only once its receiver is back in MPI.
 */
static void absent(void)
{
    static char data[1 << 20];
    MPI_Request request;
    if (rank == 1) {
        MPI_Irecv(data, sizeof data, MPI_CHAR, 0, 0, MPI_COMM_WORLD, &request);
        MPI_Send(&token, 1, MPI_INT, 0, 1, MPI_COMM_WORLD);
        work(700);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    } else {
        MPI_Recv(&token, 1, MPI_INT, 1, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        work(200);
        MPI_Send(data, sizeof data, MPI_CHAR, 1, 0, MPI_COMM_WORLD);
    }
    work(rank ? 50 : 400);
}

static void absent_member(void)
{
    static double data[1 << 17];
    MPI_Request request;
    MPI_Iallreduce(MPI_IN_PLACE, data, 1 << 17, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD, &request);
    work(rank ? 700 : 200);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

/* MPICH grants a lock only while the target is in MPI. */
static void absent_target(void)
{
    MPI_Win window;
    MPI_Win_create(&token, sizeof token, 1, MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Barrier(MPI_COMM_WORLD);
    work(rank ? 700 : 200);
    if (rank == 0) {
        MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 1, 0, window);
        MPI_Win_unlock(1, window);
    }
    MPI_Win_free(&window);
}

static void mixed(void)
{
    MPI_Op slow;
    MPI_Op_create(slow_operation, 1, &slow);
    work(rank ? 400 : 100);
    MPI_Allreduce(MPI_IN_PLACE, &token, 1, MPI_INT, slow, MPI_COMM_WORLD);
    work(rank ? 100 : 250);
    MPI_Op_free(&slow);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } patterns[] = {
        {"imbalance", imbalance},        {"pipeline", pipeline}, {"broadcast", broadcast},
        {"synchronous", synchronous},    {"large", large},       {"mixed", mixed},
        {"neighbours", neighbours},      {"absent", absent},     {"absent-member", absent_member},
        {"absent-target", absent_target}};
    MPI_Init(&argc, &argv);
    double begin = now();
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Barrier(MPI_COMM_WORLD);
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++)
        if (!strcmp(argv[1], patterns[i].name))
            patterns[i].run();
    double end = now();
    MPI_Finalize();
    printf("%d %f %f %f %f %f\n", rank, begin, end, pieces[0], pieces[1], pieces[2]);
    return 0;
}

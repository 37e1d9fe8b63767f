/* A counter is raised by a get and a put under a shared lock. The twin guards it with a lock that
 * it builds from atomics, and then hands data on by a flag that the reader polls with loads.
 * @optimised
 * @expect warning rma-race 0 1 */
#include "../turns.h"
#include <sched.h>

enum {
    COUNTER,
    LOCK,
    FLAG,
    DATA,
};

static MPI_Win win;

static void set(int target, int place, int value)
{
    MPI_Accumulate(&value, 1, MPI_INT, target, place, 1, MPI_INT, MPI_REPLACE, win);
    MPI_Win_flush(target, win);
}

static void acquire(void)
{
    for (int held = 1, one = 1, zero = 0; held; sched_yield()) {
        MPI_Compare_and_swap(&one, &zero, &held, MPI_INT, 0, LOCK, win);
        MPI_Win_flush(0, win);
    }
}

static void raise_counter(void)
{
    int value;
    MPI_Get(&value, 1, MPI_INT, 0, COUNTER, 1, MPI_INT, win); /* @site */
    MPI_Win_flush(0, win);
    value++;
    MPI_Put(&value, 1, MPI_INT, 0, COUNTER, 1, MPI_INT, win); /* @site */
    MPI_Win_flush(0, win);
}

static void hand_on(const volatile int *memory)
{
    int data[4] = {0}, found;
    if (rank == 0) {
        MPI_Put(data, 4, MPI_INT, 0, DATA, 4, MPI_INT, win);
        MPI_Win_flush(0, win);
        set(1, FLAG, 1);
        return;
    }
    for (; !memory[FLAG]; sched_yield())
        MPI_Iprobe(0, 0, WORLD, &found, MPI_STATUS_IGNORE);
    MPI_Get(data, 4, MPI_INT, 0, DATA, 4, MPI_INT, win);
    MPI_Win_flush(0, win);
}

int main(int argc, char **argv)
{
    int *memory;
    start(argc, argv);
    MPI_Win_allocate(8 * sizeof(int), sizeof(int), MPI_INFO_NULL, WORLD, &memory, &win);
    memset(memory, 0, 8 * sizeof(int));
    prepare_turn();
    MPI_Win_lock_all(0, win);
    if (faulty && rank == 1)
        take_turn();
    for (int round = 0; round < (faulty ? 1 : 5); round++) {
        if (!faulty)
            acquire();
        raise_counter();
        if (!faulty)
            set(0, LOCK, 0);
    }
    if (rank == 0)
        give_turn();
    if (!faulty)
        hand_on(memory);
    MPI_Win_unlock_all(win);
    MPI_Win_free(&win);
    return MPI_Finalize();
}

/* Accesses to the buffers of pending operations. */
#include "common.h"
#include <pthread.h>

static int data[1 << 18];

STEP store_while_sending(void)
{
    MPI_Request request;
    int value = 1;
    if (rank)
        return receive_ints(1);
    MPI_Isend(&value, 1, MPI_INT, 1, 0, WORLD, &request); /* @call store */
    if (faulty)
        value = 2; /* @error store: wrote to a buffer that was being sent */
    MPI_Wait(&request, IGNORE);
    data[0] = value;
}

STEP load_while_receiving(void)
{
    MPI_Request request;
    if (rank)
        return send_ints(100);
    MPI_Irecv(data, 100, MPI_INT, 1, 0, WORLD, &request); /* @call load */
    if (faulty)
        sink = data[99]; /* @error load: read a buffer that was being received */
    MPI_Wait(&request, IGNORE);
    sink = data[99];
}

STEP clear_while_receiving(void)
{
    MPI_Request request;
    if (rank)
        return send_ints(9000);
    MPI_Irecv(data, 9000, MPI_INT, 1, 0, WORLD, &request); /* @call clear */
    if (faulty)
        memset(data, 0, 9000 * sizeof *data); /* @error clear: wrote to a buffer */
    MPI_Wait(&request, IGNORE);
}

STEP store_the_same(void)
{
    static volatile int value = 7;
    MPI_Request request;
    if (rank)
        return receive_ints(1);
    MPI_Isend((int *)&value, 1, MPI_INT, 1, 0, WORLD, &request); /* @call same */
    if (faulty)
        value = 7; /* @warning same: the value that was there already */
    MPI_Wait(&request, IGNORE);
}

/* The first round's checksum tells the second where to watch. */
STEP store_in_between(void)
{
    for (volatile int round = 0; round < 2; round++) {
        MPI_Request request;
        if (rank) {
            receive_ints(1000);
            continue;
        }
        MPI_Isend(data, 1000, MPI_INT, 1, 0, WORLD, &request); /* @call between */
        if (faulty)
            data[321]++; /* @error between: byte 1280 */
        MPI_Wait(&request, IGNORE);
    }
}

static void *scribble(void *unused)
{
    data[77777]++;
    return unused;
}

STEP store_in_another_thread(void)
{
    MPI_Request request;
    pthread_t thread;
    if (rank)
        return receive_ints(100000);
    MPI_Isend(data, 100000, MPI_INT, 1, 0, WORLD, &request); /* @error thread: checksum */
    if (faulty && pthread_create(&thread, NULL, scribble, NULL) == 0)
        pthread_join(thread, NULL);
    MPI_Wait(&request, IGNORE); /* @call thread */
    data[1]++;
}

STEP load_from_a_column(void)
{
    MPI_Request request;
    MPI_Datatype column;
    if (rank)
        return send_ints(10);
    MPI_Type_create_subarray(2, (int[]){10, 8}, (int[]){10, 1}, (int[]){0, 3}, MPI_ORDER_C, MPI_INT,
                             &column);
    MPI_Type_commit(&column);
    MPI_Irecv(data, 1, column, 1, 0, WORLD, &request); /* @call column */
    MPI_Type_free(&column);
    for (int row = 0; row < 10; row++)
        sink = data[8 * row + (faulty ? 3 : 4)]; /* @error column: read a buffer */
    MPI_Wait(&request, IGNORE);
}

STEP store_after_a_start(void)
{
    MPI_Request request;
    if (rank)
        return receive_ints(4);
    MPI_Send_init(data, 4, MPI_INT, 1, 0, WORLD, &request);
    data[0]++;
    MPI_Start(&request); /* @call start */
    if (faulty)
        data[3]++; /* @error start: being sent */
    MPI_Wait(&request, IGNORE);
    data[0]++;
    MPI_Request_free(&request);
}

STEP load_during_a_reduction(void)
{
    MPI_Request request;
    int sum = 0;
    MPI_Iallreduce(&size, &sum, 1, MPI_INT, MPI_SUM, WORLD, &request); /* @call sum */
    if (faulty && !rank)
        sink = sum; /* @error sum: being received */
    MPI_Wait(&request, IGNORE);
    sink = sum;
}

STEP touch_origin_buffers(void)
{
    int *memory, got = 0, put = 1;
    MPI_Win win;
    MPI_Win_allocate(2 * sizeof(int), sizeof(int), MPI_INFO_NULL, WORLD, &memory, &win);
    MPI_Win_fence(0, win);
    if (!rank) {
        MPI_Get(&got, 1, MPI_INT, 1, 0, 1, MPI_INT, win); /* @call get */
        if (faulty)
            sink = got; /* @error get: being received */
    }
    MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
    if (!rank) {
        MPI_Win_lock(MPI_LOCK_SHARED, 1, 0, win);
        MPI_Put(&put, 1, MPI_INT, 1, 1, 1, MPI_INT, win); /* @call put */
        if (!faulty)
            MPI_Win_flush_local(1, win);
        put = 2; /* @error put: being sent */
        MPI_Win_unlock(1, win);
    }
    sink = got + put;
    MPI_Win_free(&win);
}

#if MPI_VERSION >= 4
STEP store_to_a_ready_partition(void)
{
    MPI_Request request;
    if (rank)
        MPI_Precv_init(data, 2, 8, MPI_INT, 0, 0, WORLD, MPI_INFO_NULL, &request);
    else
        MPI_Psend_init(data, 2, 8, MPI_INT, 1, 0, WORLD, MPI_INFO_NULL, &request);
    MPI_Start(&request);
    if (!rank) {
        MPI_Pready(0, request); /* @call mpi4-partition */
        data[faulty ? 7 : 8]++; /* @error mpi4-partition: being sent */
        MPI_Pready(1, request);
    }
    MPI_Wait(&request, IGNORE);
    MPI_Request_free(&request);
}
#endif

int main(int argc, char **argv)
{
    start(argc, argv);
    store_while_sending();
    load_while_receiving();
    clear_while_receiving();
    store_the_same();
    store_in_between();
    store_in_another_thread();
    load_from_a_column();
    store_after_a_start();
    load_during_a_reduction();
    touch_origin_buffers();
#if MPI_VERSION >= 4
    store_to_a_ready_partition();
#endif
    return MPI_Finalize();
}

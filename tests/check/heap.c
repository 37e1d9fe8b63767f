/* Buffers that do not fit their allocations. No byte is written beyond what malloc() rounds up to.
 */
#include "common.h"

STEP send_too_much(void)
{
    if (rank)
        return receive_ints(10);
    int *data = calloc(faulty ? 9 : 10, sizeof *data); /* @call send */
    MPI_Send(data, 10, MPI_INT, 1, 0, WORLD);          /* @error send: 4 bytes past the end */
    free(data);
}

STEP receive_too_much(void)
{
    if (rank)
        return send_ints(5);
    int *data = malloc(faulty ? 20 : 24);                /* @call receive */
    MPI_Recv(data + 1, 5, MPI_INT, 1, 0, WORLD, IGNORE); /* @error receive: has 20 bytes */
    free(data);
}

STEP offer_too_much(void)
{
    if (rank)
        return send_ints(5);
    int *data = malloc(faulty ? 20 : 400);             /* @call offer */
    MPI_Recv(data, 100, MPI_INT, 1, 0, WORLD, IGNORE); /* @warning offer: a longer one would */
    free(data);
}

STEP grow_late(void)
{
    int *data = calloc(faulty ? 501 : 502, sizeof *data); /* @call late */
    for (int count = 1; count <= 502; count++) {
        if (rank)
            receive_ints(count);
        else
            MPI_Send(data, count, MPI_INT, 1, 0, WORLD); /* @error late: 4 bytes past the end */
    }
    free(data);
}

STEP gather_one_too_few(void)
{
    int *all = malloc(faulty ? 4 : 8);                        /* @call gather */
    MPI_Gather(&rank, 1, MPI_INT, all, 1, MPI_INT, 0, WORLD); /* @error gather: receive buffer */
    free(all);
}

STEP stride_too_far(void)
{
    MPI_Datatype type;
    if (rank)
        return receive_ints(3);
    int *data = calloc(faulty ? 8 : 9, sizeof *data); /* @call stride */
    MPI_Type_vector(3, 1, 4, MPI_INT, &type);
    MPI_Type_commit(&type);
    MPI_Send(data, 1, type, 1, 0, WORLD); /* @error stride: 4 bytes past the end */
    MPI_Type_free(&type);
    free(data);
}

STEP send_after_free(void)
{
    if (rank)
        return receive_ints(50);
    int *volatile data = calloc(50, sizeof *data); /* @call after */
    if (faulty)
        free(data);                           /* @call after */
    MPI_Send(data, 50, MPI_INT, 1, 0, WORLD); /* @error after: had been freed */
    sink = 0; /* so that the call is no tail call, which has no line */
}

STEP send_from_the_old_place(void)
{
    if (rank)
        return receive_ints(50);
    int *volatile old = calloc(50, sizeof *old);             /* @call old */
    int *data = realloc(old, 500 * sizeof *data);            /* @call old */
    MPI_Send(faulty ? old : data, 50, MPI_INT, 1, 0, WORLD); /* @error old: had been freed */
    free(data);
}

STEP free_while_sending(void)
{
    MPI_Request request;
    if (rank)
        return receive_ints(5000);
    int *data = calloc(5000, sizeof *data);                /* @call pending */
    MPI_Isend(data, 5000, MPI_INT, 1, 0, WORLD, &request); /* @call pending */
    if (!faulty)
        MPI_Wait(&request, IGNORE);
    free(data); /* @error pending: freed a send buffer that was in use */
    MPI_Wait(&request, IGNORE);
}

STEP grow_while_receiving(void)
{
    MPI_Request request;
    if (rank)
        return send_ints(50);
    int *data = calloc(50, sizeof *data);                /* @call grow */
    MPI_Irecv(data, 50, MPI_INT, 1, 0, WORLD, &request); /* @call grow */
    if (!faulty)
        MPI_Wait(&request, IGNORE);
    data = realloc(data, 800); /* @error grow: reallocated a receive buffer */
    MPI_Wait(&request, IGNORE);
    free(data);
}

STEP expose_too_much(void)
{
    MPI_Win win;
    int *data = malloc(faulty && !rank ? 10 : 40);           /* @call window */
    MPI_Win_create(data, 40, 4, MPI_INFO_NULL, WORLD, &win); /* @error window: 30 bytes past */
    MPI_Win_free(&win);
    free(data);
}

int main(int argc, char **argv)
{
    start(argc, argv);
    send_too_much();
    receive_too_much();
    offer_too_much();
    grow_late();
    gather_one_too_few();
    stride_too_far();
    send_after_free();
    send_from_the_old_place();
    free_while_sending();
    grow_while_receiving();
    expose_too_much();
    return MPI_Finalize();
}

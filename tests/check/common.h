/* Rank 0 makes the mistakes, unless the argument is "correct". marks.py reads the comments. */
#pragma once

#include "../diagnose/case.h"

#define STEP __attribute__((noinline)) static void
#define IGNORE MPI_STATUS_IGNORE

static volatile int sink;

/* Rank 1's part: so many ints, to or from rank 0. */
static int other_end[1 << 18];

static inline void send_ints(int count)
{
    MPI_Send(other_end, count, MPI_INT, 0, 0, WORLD);
}

static inline void receive_ints(int count)
{
    MPI_Recv(other_end, count, MPI_INT, 0, 0, WORLD, IGNORE);
}

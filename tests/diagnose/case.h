/* What the C cases share. A case makes its mistake unless it is given the argument "correct". */
#pragma once

#include <mpi.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD

static int rank, size;
static bool faulty;

/* For a case that has started MPI in its own way. */
static inline void take_place(int argc, char **argv)
{
    faulty = argc < 2 || strcmp(argv[1], "correct") != 0;
    MPI_Comm_rank(WORLD, &rank);
    MPI_Comm_size(WORLD, &size);
}

/* Correct traffic that fills a few checkpoints, so that a verdict has a past to pass over. */
static inline void make_history(void)
{
    const char *rounds = getenv("CASE_HISTORY");
    for (int left = rounds ? atoi(rounds) : 0, value = 0; left > 0; left--)
        MPI_Sendrecv(&rank, 1, MPI_INT, (rank + 1) % size, 30000, &value, 1, MPI_INT,
                     (rank + size - 1) % size, 30000, WORLD, MPI_STATUS_IGNORE);
}

static inline void start(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    take_place(argc, argv);
    make_history();
}

/* Makes one rank wait for another through a file, which no trace shows. A case decides by it how a
 * race comes out. */
#pragma once

#include "case.h"

static char turn_file[] = "/tmp/fitrace-turn-XXXXXX";

/* Collective. */
static inline void prepare_turn(void)
{
    if (rank == 0)
        close(mkstemp(turn_file));
    MPI_Bcast(turn_file, sizeof(turn_file), MPI_CHAR, 0, WORLD);
    MPI_Barrier(WORLD);
}

static inline void give_turn(void)
{
    unlink(turn_file);
}

/* It keeps MPI going meanwhile, with a probe that finds nothing. */
static inline void take_turn(void)
{
    for (int found; access(turn_file, F_OK) == 0; usleep(1000))
        MPI_Iprobe(rank, 32767, WORLD, &found, MPI_STATUS_IGNORE);
}

/* The two usual frames of a synthetic MPI job. Each takes the lines between MPI_Init and the end.
 * Format a line with ftr_phrase(), since a new job frees the results of text_of(). */
#pragma once

#include "analyse/findings/phrases.h"
#include "job.h"

#define FINISHED_JOB(ranks, ...) JOB(ranks, "*: MPI_Init", __VA_ARGS__, "*: MPI_Finalize; exit 0")
/* It still runs, and its unfinished calls have lasted five seconds. */
#define HUNG_JOB(ranks, ...) JOB(ranks, "*: MPI_Init", __VA_ARGS__, "*: sleep 5; running")

#define DUPLICATE_WORLD "*: MPI_Comm_dup made=comm1; handle name=comm1"
/* Each rank's part has 40 bytes, in units of 4. */
#define CREATE_WINDOW                                                                              \
    "*: MPI_Win_create made=win1; handle name=win1 flavor='create' bytes=40 disp_unit=4"

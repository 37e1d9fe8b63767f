/* Which rank this process is. */
#pragma once

#include "record/thread.h"

FTR_EXPORT int ftr_rank(void); /* the best answer so far, or -1; safe in a signal handler */

/* The MPI backend calls this when it is loaded, before the first call is recorded. */
FTR_EXPORT void ftr_rank_expect_mpi(void);

/* MPI's own answer. Updates the journal's header, the facts and the files' names. */
FTR_EXPORT void ftr_rank_from_mpi(struct ftr_thread *thread, int rank, int size, bool spawned);

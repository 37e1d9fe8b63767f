/* Records which rank this process is, and renames its files when the answer changes. */
#pragma once

#include "record/identity/identity.h"
#include "record/runtime/thread.h"

/* Records the rank that is known when the journal has just been opened. */
void ftr_rank_start(struct ftr_thread *thread);

/* Takes MPI's own answer. Updates the journal's header, `start` and the files' names. */
FTR_EXPORT void ftr_rank_from_mpi(struct ftr_thread *thread, int rank, int size, bool spawned);

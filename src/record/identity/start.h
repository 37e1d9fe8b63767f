/* The facts in `start` that do not come from MPI or libfabric. */
#pragma once

#include "record/thread.h"

/* Called once the journal is open. Also puts the rank known so far in its header. */
void ftr_start_describe(struct ftr_thread *thread);

/* Records the calling thread's CPU binding again, as MPI_Init may have changed it. */
void ftr_start_note_binding(struct ftr_thread *thread);

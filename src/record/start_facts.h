/* The facts in `start` that do not come from MPI or libfabric. */
#pragma once

#include "record/runtime/thread.h"

/* Records the command, its environment and its CPU binding, once the journal is open. */
void ftr_start_facts_write(struct ftr_thread *thread);

/* Records the calling thread's CPU binding again, as MPI_Init may have changed it. */
void ftr_start_facts_update_binding(struct ftr_thread *thread);

/* Records this process's share of the budget, with the limits that it lowers. */
FTR_EXPORT void ftr_start_facts_update_budget(struct ftr_thread *thread);

/* The lock by which readers on this host know that the process still runs. */
#pragma once

#include "base/compiler.h"
#include "format/presence.h"

/* Locks the journal, and says so in the page of its mapped header. */
void ftr_liveness_lock_start(struct ftr_header *header);

/* Takes the lock again, in case the program has closed its descriptor. */
FTR_EXPORT bool ftr_liveness_lock_take(void);

/* Decides when a node-local journal is copied to the run's folder. Two threads of fitrace's own do
 * the copying and flushing, so other threads wait for the file server only briefly. If the journal
 * is not node-local, these functions do nothing. Safe in a signal handler. */
#pragma once

#include "base/compiler.h"
#include "format/layout.h"
#include <stdbool.h>

bool ftr_copier_start(int copy_descriptor, uint32_t max_slots, uint32_t chunk_size);

/* Asks for the new records to be copied now, and waits up to a second for that. */
FTR_EXPORT void ftr_copier_update(void);

/* For a process that is about to end: the same, and removes the original once the file server has
 * all of it. Later records are still copied. */
FTR_EXPORT void ftr_copier_finish(void);

bool ftr_copier_copy_was_deleted(void);

/* Makes the next flush of the copy flush this file too. */
FTR_EXPORT void ftr_copier_flush_with_copy(int descriptor);

/* The shortest time between two copies, which grows with the job. */
FTR_EXPORT uint64_t ftr_copier_interval_ns(void);

/* The routines of the two threads. While they are not running, the callers above do the work
 * themselves. */
FTR_EXPORT void *ftr_copier_copy_loop(void *unused);
FTR_EXPORT void *ftr_copier_flush_loop(void *unused);
FTR_EXPORT void ftr_copier_use_threads(bool use); /* false makes both loops return */

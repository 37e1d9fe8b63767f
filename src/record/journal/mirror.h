/* Keeps the run's folder up to date with a node-local journal. Two threads of fitrace's own deal
 * with the file server, and others wait for them only briefly. Without such a journal these do
 * nothing. Safe in a signal handler. */
#pragma once

#include "base/compiler.h"
#include "format/layout.h"
#include <stdbool.h>

bool ftr_mirror_start(int copy_descriptor, uint32_t max_slots, uint32_t chunk_size);
void ftr_mirror_note_reuse(uint32_t slot);

/* Has what is new copied now. */
FTR_EXPORT void ftr_mirror_update(void);

/* For a process that is about to end: the same, and removes the original once the file server has
 * all of it. Later records are still copied. */
FTR_EXPORT void ftr_mirror_finish(void);

bool ftr_mirror_copy_was_deleted(void);

/* Has another file flushed along with the next copy. */
FTR_EXPORT void ftr_mirror_flush_with_copy(int descriptor);

/* The shortest time between two copies, which grows with the job. */
FTR_EXPORT uint64_t ftr_mirror_interval_ns(void);

/* The two threads. Until they serve, and afterwards, callers do the work themselves. */
FTR_EXPORT void *ftr_mirror_copy_loop(void *unused);
FTR_EXPORT void *ftr_mirror_flush_loop(void *unused);
FTR_EXPORT void ftr_mirror_use_threads(bool use); /* false makes both loops return */

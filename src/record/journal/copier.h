/* Keeps the run's folder up to date with a node-local journal. Two threads of fitrace's own deal
 * with the file server, and others wait for them only briefly. Without such a journal these do
 * nothing. Safe in a signal handler. */
#pragma once

#include "base/compiler.h"
#include "format/layout.h"
#include <stdbool.h>

bool ftr_copier_start(int copy_descriptor, uint32_t max_slots, uint32_t chunk_size);

/* Has what is new copied now. */
FTR_EXPORT void ftr_copier_update(void);

/* For a process that is about to end: the same, and removes the original once the file server has
 * all of it. Later records are still copied. */
FTR_EXPORT void ftr_copier_finish(void);

bool ftr_copier_copy_was_deleted(void);

/* Has another file flushed along with the next copy. */
FTR_EXPORT void ftr_copier_flush_with_copy(int descriptor);

/* The shortest time between two copies, which grows with the job. */
FTR_EXPORT uint64_t ftr_copier_interval_ns(void);

/* The two threads. Until they serve, and afterwards, callers do the work themselves. */
FTR_EXPORT void *ftr_copier_copy_loop(void *unused);
FTR_EXPORT void *ftr_copier_flush_loop(void *unused);
FTR_EXPORT void ftr_copier_use_threads(bool use); /* false makes both loops return */

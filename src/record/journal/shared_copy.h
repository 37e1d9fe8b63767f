/* The copy of a node-local journal in the run's folder. Any of these may wait for a file server,
 * and record/journal/copier.h says when they run. Safe in a signal handler. */
#pragma once

#include "format/layout.h"
#include <stdbool.h>

bool ftr_shared_copy_start(int descriptor, uint32_t max_slots, uint32_t chunk_size);
void ftr_shared_copy_note_reuse(uint32_t slot);

/* Writes the copy's path into the original, for whoever collects it after a kill. Each write of the
 * copy does so too. */
void ftr_shared_copy_note_place(void);

/* True if the copy has gone, or if records were added since the last write. Heartbeats and repeats
 * of a poll do not count. */
bool ftr_shared_copy_is_behind(void);

/* The first writes what is new, and notes that the next copy is due within `lag_ns`. Both return
 * false with errno if the copy is incomplete: ENOENT if it was deleted, ENODATA if the original is
 * lost. */
bool ftr_shared_copy_write(uint64_t lag_ns);
bool ftr_shared_copy_flush(void);

uint64_t ftr_shared_copy_chunks_written(void);

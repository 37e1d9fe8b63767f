/* Buffers against the heap blocks that they lie in: the `bounds` events. */
#pragma once

#include "mpi/check/layout.h"
#include "record/encoding/event.h"
#include "record/watch/heap.h"

/* Finds libfitrace-heap.so, or notes that the heap goes unchecked. */
void ftr_bounds_start(ftr_heap_hook *on_free);

/* A glance, with no lock, at a buffer without gaps. False for any other. */
bool ftr_bounds_are_overrun(struct ftr_thread *thread, const struct ftr_check_buffer *buffer);

/* For the call that is in progress. Returns true if it wrote an event. `side` is "send", "receive"
 * or "window". */
bool ftr_bounds_check(const struct ftr_layout *layout, uintptr_t base, const char *side);

/* True if the buffer begins in a block that has been freed. */
bool ftr_bounds_are_gone(const struct ftr_layout *layout);

/* Has the hook called if the buffer's blocks are freed. */
void ftr_bounds_mark(const struct ftr_layout *layout);

struct ftr_event ftr_bounds_event_begin(struct ftr_thread *thread, const char *fault,
                                        const struct ftr_heap_block *block, uint32_t site,
                                        const char *side);

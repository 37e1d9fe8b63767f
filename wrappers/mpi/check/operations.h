/* The buffers of pending operations: what is watched in them, and the `race` events. Call these
 * under the checks' lock, but for the two that say otherwise. */
#pragma once

#include "mpi/check/layout.h"
#include "record/watch/heap.h"

/* What completes an operation: its request, or a call on its window or file. */
struct ftr_completer {
    uint64_t request, object; /* handles; 0 for none */
    int target;               /* in a window; in an end, MPI_PROC_NULL stands for all */
};

enum ftr_buffer_use {
    FTR_BUFFER_SENT,
    FTR_BUFFER_RECEIVED,
    FTR_BUFFER_SENT_AND_RECEIVED, /* so loads may be right, and MPI changes it */
};

FTR_INLINE const char *ftr_side_name(enum ftr_buffer_use use)
{
    return use == FTR_BUFFER_SENT ? "send" : "receive";
}

/* For the call that is in progress. It takes the layout. `turn` varies what is watched. */
void ftr_operation_begin(struct ftr_layout layout, uintptr_t base, enum ftr_buffer_use use,
                         struct ftr_completer completer, uint64_t turn);

/* Ends all that this completes, or with NULL all that there are. Requests that are complete from
 * the start may share one handle. Ending them all can only miss a fault. */
void ftr_operations_end(const struct ftr_completer *completer);

/* These two take no lock. The first may be true by chance. */
bool ftr_operations_may_have(uint64_t handle);
void ftr_operations_see_free(const struct ftr_heap_block *block, bool by_realloc);

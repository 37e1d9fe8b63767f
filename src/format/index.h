/* Where a reader finds the end of a journal without reading the head of every chunk. It is only a
 * hint: it may lag, and a slot that it names may have been reused. Format 1 has none. */
#pragma once

#include <stdint.h>

enum {
    FTR_INDEXED_STREAMS = 64
};

/* Slots are stored plus 1, and 0 means none. */
struct ftr_index {
    uint64_t checkpoint_ticks; /* just before a late checkpoint, from which a verdict may start */
    uint32_t checkpoint_slot;  /* of the chunk that its thread was then writing */
    uint32_t unused;
    uint32_t newest[FTR_INDEXED_STREAMS]; /* the slot of each stream's newest chunk */
};

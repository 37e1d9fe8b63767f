/* A table of heap blocks, of a fixed size and with no lock. Where two blocks want one entry, the
 * older is forgotten. So it may lack a block, but what it says of one is true. */
#pragma once

#include "record/watch/heap.h"

/* These take the address that the allocator gave. */
void ftr_blocks_add(uintptr_t start, size_t size, const void *caller);
void ftr_blocks_remove(uintptr_t start);
bool ftr_blocks_get(uintptr_t start, struct ftr_heap_block *block, bool *marked);
void ftr_blocks_set_freed(const struct ftr_heap_block *block, const void *caller);

/* These take any address within a block. */
bool ftr_blocks_find(uintptr_t address, struct ftr_heap_block *block);
void ftr_blocks_mark(uintptr_t address);

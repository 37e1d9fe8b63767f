/* What libfitrace-heap.so, which only `fitrace run --check` preloads, tells of the heap. */
#pragma once

#include "base/compiler.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct ftr_heap_block {
    uintptr_t start;
    size_t size;
    const void *allocated_by; /* return addresses */
    const void *freed_by;     /* NULL while it is live */
};

/* Runs before a block that was marked is freed, or given to realloc(). */
typedef void ftr_heap_hook(const struct ftr_heap_block *block, bool by_realloc);

struct ftr_heap {
    /* Call it before the others. From then on, freed blocks are held back for a while. */
    void (*attach)(ftr_heap_hook *hook);

    /* The block that holds the address. False proves nothing, since blocks may be forgotten. */
    bool (*find)(uintptr_t address, struct ftr_heap_block *block);
    void (*mark)(uintptr_t address);
};

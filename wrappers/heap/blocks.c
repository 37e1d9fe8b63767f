/* There is one table for each class of size. An entry stands for a granule of addresses, and a
 * block lies in the entry of its start. No block is longer than 16 granules of its class, so a
 * search from an address within it is short. */
#include "heap/blocks.h"

#include <stdatomic.h>

enum {
    CLASSES = 8,
    CLASS_BITS = 4,
    SMALLEST_GRANULE_BITS = 5,
    SMALL_ENTRIES = 1 << 18, /* for each of the first two classes */
    LARGE_ENTRIES = 1 << 14,

    /* In the low bits of `start`. */
    FREED = 1,
    MARKED = 2,
    WRITING = 4,
    FLAGS = 7,
};

static struct entry {
    _Atomic uintptr_t start;
    _Atomic size_t size;
    const void *_Atomic allocated_by, *_Atomic freed_by;
} small[2][SMALL_ENTRIES], large[CLASSES - 2][LARGE_ENTRIES];

/* The span of all blocks, which rules out most stacks and globals. A race only narrows it. */
static _Atomic uintptr_t lowest = UINTPTR_MAX, highest;

#define GET(member) atomic_load_explicit(&(member), memory_order_acquire)
#define SET(member, value) atomic_store_explicit(&(member), value, memory_order_release)

static unsigned granule_bits(unsigned class)
{
    return SMALLEST_GRANULE_BITS + CLASS_BITS * class;
}

static unsigned class_of(size_t size)
{
    unsigned class = 0;
    while (class < CLASSES && size >> granule_bits(class + 1))
        class += 1;
    return class;
}

static struct entry *entry_of(unsigned class, uintptr_t address)
{
    uintptr_t granule = address >> granule_bits(class);
    return class < 2 ? &small[class][granule % SMALL_ENTRIES]
                     : &large[class - 2][granule % LARGE_ENTRIES];
}

/* Returns the entry's `start` with its flags, or 0 if it is empty or is being changed. */
static uintptr_t read_entry(struct entry *entry, struct ftr_heap_block *block)
{
    uintptr_t start = GET(entry->start);
    if (!start || start & WRITING)
        return 0;
    *block = (struct ftr_heap_block){start & ~(uintptr_t)FLAGS, GET(entry->size),
                                     GET(entry->allocated_by),
                                     start & FREED ? GET(entry->freed_by) : NULL};
    return GET(entry->start) == start ? start : 0;
}

static struct entry *entry_at(uintptr_t start)
{
    for (unsigned class = 0; class < CLASSES; class += 1) {
        struct entry *entry = entry_of(class, start);
        if ((GET(entry->start) & ~(uintptr_t)FLAGS) == start)
            return entry;
    }
    return NULL;
}

/* Fails if another block has taken the entry. */
static void change(struct entry *entry, uintptr_t start, uintptr_t keep, uintptr_t add)
{
    uintptr_t old = GET(entry->start);
    while ((old & ~(uintptr_t)(FREED | MARKED)) == start &&
           !atomic_compare_exchange_weak(&entry->start, &old, (old & keep) | add))
        continue;
}

void ftr_blocks_add(uintptr_t start, size_t size, const void *caller)
{
    unsigned class = class_of(size);
    if (!start || start & FLAGS || class == CLASSES)
        return;
    struct entry *entry = entry_of(class, start);
    if (atomic_exchange(&entry->start, WRITING) == WRITING)
        return;
    if (start < GET(lowest))
        SET(lowest, start);
    if (start + size > GET(highest))
        SET(highest, start + size);
    SET(entry->size, size);
    SET(entry->allocated_by, caller);
    SET(entry->start, start);
}

void ftr_blocks_remove(uintptr_t start)
{
    struct entry *entry = entry_at(start);
    if (entry)
        change(entry, start, 0, 0);
}

bool ftr_blocks_get(uintptr_t start, struct ftr_heap_block *block, bool *marked)
{
    struct entry *entry = start ? entry_at(start) : NULL;
    uintptr_t found = entry ? read_entry(entry, block) : 0;
    *marked = found & MARKED;
    return found && block->start == start;
}

void ftr_blocks_set_freed(const struct ftr_heap_block *block, const void *caller)
{
    struct entry *entry = entry_of(class_of(block->size), block->start);
    SET(entry->freed_by, caller);
    change(entry, block->start, UINTPTR_MAX, FREED);
}

static struct entry *entry_holding(uintptr_t address, struct ftr_heap_block *block)
{
    if (address < GET(lowest) || address > GET(highest))
        return NULL;
    /* Most buffers begin near the start of their block. */
    for (uintptr_t back = 0; back <= 1 << CLASS_BITS; back++) {
        for (unsigned class = 0; class < CLASSES; class += 1) {
            struct entry *entry = entry_of(class, address - (back << granule_bits(class)));
            if (read_entry(entry, block) &&
                (address - block->start < block->size || address == block->start))
                return entry;
        }
    }
    return NULL;
}

bool ftr_blocks_find(uintptr_t address, struct ftr_heap_block *block)
{
    return entry_holding(address, block);
}

void ftr_blocks_mark(uintptr_t address)
{
    struct ftr_heap_block block;
    struct entry *entry = entry_holding(address, &block);
    if (entry)
        change(entry, block.start, UINTPTR_MAX, MARKED);
}

/* A binary heap of pointers. A zeroed one is empty, and its owner frees `items`. The functions are
 * inline so that the comparison is too. Every call on one heap must pass the same comparison. */
#pragma once

#include "base/memory.h"
#include <stdbool.h>

struct ftr_heap {
    void **items; /* none precedes items[0] */
    size_t count, capacity;
};

typedef bool ftr_precedes(const void *one, const void *other);

FTR_INLINE void ftr_heap_push(struct ftr_heap *heap, void *item, ftr_precedes *precedes)
{
    FTR_RESERVE(heap->items, heap->capacity, heap->count + 1);
    void **items = heap->items;
    size_t at = heap->count++;
    for (; at && precedes(item, items[(at - 1) / 2]); at = (at - 1) / 2)
        items[at] = items[(at - 1) / 2];
    items[at] = item;
}

/* Drops the first item and adds `item`. Pass the first item itself when its key has changed. */
FTR_INLINE void ftr_heap_replace_first(struct ftr_heap *heap, void *item, ftr_precedes *precedes)
{
    void **items = heap->items;
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && precedes(items[child + 1], items[child]);
        if (!precedes(items[child], item))
            break;
        items[at] = items[child];
    }
    items[at] = item;
}

/* Removes and returns the first item. The heap must not be empty. */
FTR_INLINE void *ftr_heap_pop(struct ftr_heap *heap, ftr_precedes *precedes)
{
    void *first = heap->items[0];
    ftr_heap_replace_first(heap, heap->items[--heap->count], precedes);
    return first;
}

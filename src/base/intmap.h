/* A map from 64-bit keys to pointers, for the lookups that a replay makes on every call: it has no
 * allocation per entry, and an empty one is a zeroed struct. */
#pragma once

#include "base/memory.h"
#include <stdint.h>

struct ftr_intmap {
    struct ftr_intmap_slot {
        uint64_t key;
        void *value; /* NULL in an empty slot */
    } * slots;
    uint32_t capacity, count;
};

FTR_INLINE uint32_t ftr_intmap_home(const struct ftr_intmap *map, uint64_t key)
{
    return (uint32_t)(((key ^ key >> 32) * 0x9e3779b97f4a7c15) >> 32) & (map->capacity - 1);
}

/* The slot that holds the key, or the empty one where it would go. */
FTR_INLINE struct ftr_intmap_slot *ftr_intmap_slot(const struct ftr_intmap *map, uint64_t key)
{
    uint32_t at = ftr_intmap_home(map, key);
    while (map->slots[at].value && map->slots[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return &map->slots[at];
}

FTR_INLINE void *ftr_intmap_get(const struct ftr_intmap *map, uint64_t key)
{
    return map->count ? ftr_intmap_slot(map, key)->value : NULL;
}

/* Both return the value that the key had, or NULL. */
void *ftr_intmap_put(struct ftr_intmap *map, uint64_t key, void *value);
void *ftr_intmap_take(struct ftr_intmap *map, uint64_t key);

/* The key's value; a missing one is made of `size` zeroed bytes. */
void *ftr_intmap_obtain(struct ftr_intmap *map, uint64_t key, size_t size);

/* Empties the map, and passes each value to `release` unless that is NULL. */
void ftr_intmap_clear(struct ftr_intmap *map, void (*release)(void *value));

/* for (uint32_t at = 0; (value = ftr_intmap_next(map, &at));), while the map does not change. */
void *ftr_intmap_next(const struct ftr_intmap *map, uint32_t *at);

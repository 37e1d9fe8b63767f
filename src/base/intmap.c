#include "base/intmap.h"

#include <stdlib.h>

static void grow(struct ftr_intmap *map)
{
    struct ftr_intmap old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 4;
    map->slots = ftr_alloc(map->capacity, sizeof(*map->slots));
    for (uint32_t at = 0; at < old.capacity; at++)
        if (old.slots[at].value)
            *ftr_intmap_slot(map, old.slots[at].key) = old.slots[at];
    free(old.slots);
}

void *ftr_intmap_put(struct ftr_intmap *map, uint64_t key, void *value)
{
    if (map->count >= map->capacity / 2)
        grow(map);
    struct ftr_intmap_slot *slot = ftr_intmap_slot(map, key);
    void *old = slot->value;
    map->count += !old;
    *slot = (struct ftr_intmap_slot){key, value};
    return old;
}

void *ftr_intmap_take(struct ftr_intmap *map, uint64_t key)
{
    if (!map->count)
        return NULL;
    struct ftr_intmap_slot *slot = ftr_intmap_slot(map, key);
    void *value = slot->value;
    if (!value)
        return NULL;

    /* Later entries move back into the hole unless that would put them before their home. */
    uint32_t mask = map->capacity - 1, hole = (uint32_t)(slot - map->slots);
    for (uint32_t at = (hole + 1) & mask; map->slots[at].value; at = (at + 1) & mask) {
        uint32_t home = ftr_intmap_home(map, map->slots[at].key);
        if (((at - home) & mask) >= ((at - hole) & mask)) {
            map->slots[hole] = map->slots[at];
            hole = at;
        }
    }
    map->slots[hole].value = NULL;
    map->count--;
    return value;
}

void *ftr_intmap_obtain(struct ftr_intmap *map, uint64_t key, size_t size)
{
    void *value = ftr_intmap_get(map, key);
    if (!value) {
        value = ftr_alloc(1, size);
        ftr_intmap_put(map, key, value);
    }
    return value;
}

void ftr_intmap_clear(struct ftr_intmap *map, void (*release)(void *value))
{
    struct ftr_intmap old = *map;
    *map = (struct ftr_intmap){0};
    void *value;
    for (uint32_t at = 0; release && (value = ftr_intmap_next(&old, &at));)
        release(value);
    free(old.slots);
}

void *ftr_intmap_next(const struct ftr_intmap *map, uint32_t *at)
{
    while (*at < map->capacity) {
        void *value = map->slots[(*at)++].value;
        if (value)
            return value;
    }
    return NULL;
}

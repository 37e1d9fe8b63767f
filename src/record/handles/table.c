/* One table for all factories. A bucket is a cache line of pointers to records, each with 16 bits
 * of its hash on top. Adding and removing are one compare-and-swap each, and leave no tombstone. */
#include "record/handles/handles.h"

#include "base/hash.h"
#include "record/runtime/lock.h"
#include <stdatomic.h>

enum {
    BUCKETS = 1 << 16,
    SLOTS = 7,
    TAG_SHIFT = 48,
};

struct bucket {
    _Alignas(64) _Atomic uint64_t slots[SLOTS];
    struct bucket *_Atomic more;
};

/* The first handles go into a small table, so that small programs touch few pages and stay in
 * cache. */
static struct bucket few[256];
static struct bucket many[BUCKETS];

FTR_INLINE uint64_t hash_of(uint8_t factory, uint64_t key, uint64_t subkey)
{
    return ftr_mix(key, subkey + ((uint64_t)factory << 56));
}

FTR_INLINE struct ftr_handle *record_of(uint64_t entry)
{
    return (struct ftr_handle *)(entry & ((UINT64_C(1) << TAG_SHIFT) - 1));
}

/* A key is looked for in its bucket of `few`, then in its bucket of `many` if the first has ever
 * been full, and then along a chain. */
FTR_INLINE struct bucket *next_bucket(struct bucket *bucket, uint64_t hash)
{
    struct bucket *more = atomic_load_explicit(&bucket->more, memory_order_acquire);
    return more == many ? &many[hash % BUCKETS] : more;
}

static bool extend(struct bucket *bucket, uint64_t hash)
{
    static struct ftr_lock lock = FTR_LOCK_INITIALIZER;
    static struct ftr_arena arena;
    if (bucket == &few[hash % FTR_COUNT(few)]) {
        bucket->more = many;
        return true;
    }
    ftr_lock(&lock);
    if (!bucket->more)
        bucket->more = ftr_arena_take(&arena, sizeof *bucket);
    ftr_unlock(&lock);
    return bucket->more;
}

void ftr_handle_insert(struct ftr_handle *handle, uint64_t key, uint64_t subkey)
{
    uint64_t hash = hash_of(handle->factory, key, subkey);
    uint64_t entry = hash >> TAG_SHIFT << TAG_SHIFT | (uintptr_t)handle;
    __atomic_store_n(&handle->key, key, __ATOMIC_RELAXED);
    __atomic_store_n(&handle->subkey, subkey, __ATOMIC_RELAXED);
    for (struct bucket *bucket = &few[hash % FTR_COUNT(few)];; bucket = next_bucket(bucket, hash)) {
        for (unsigned i = 0; i < SLOTS; i++) {
            uint64_t empty = 0;
            if (!atomic_load_explicit(&bucket->slots[i], memory_order_relaxed) &&
                atomic_compare_exchange_strong(&bucket->slots[i], &empty, entry))
                return;
        }
        /* extend() takes a lock, which in a forked child may be held for ever. */
        if (!next_bucket(bucket, hash) && (ftr_tracing == FTR_TRACING_OFF || !extend(bucket, hash)))
            return;
    }
}

/* Finds a record with these keys, or the very record `only`. */
FTR_INLINE struct ftr_handle *search(uint8_t factory, uint64_t key, uint64_t subkey,
                                     const struct ftr_handle *only, bool take)
{
    uint64_t hash = hash_of(factory, key, subkey);
    for (struct bucket *bucket = &few[hash % FTR_COUNT(few)]; bucket;
         bucket = next_bucket(bucket, hash)) {
        for (unsigned i = 0; i < SLOTS; i++) {
            uint64_t entry = atomic_load_explicit(&bucket->slots[i], memory_order_acquire);
            struct ftr_handle *handle = record_of(entry);
            if ((entry ^ hash) >> TAG_SHIFT || !handle || (only && handle != only))
                continue;
            if (__atomic_load_n(&handle->key, __ATOMIC_RELAXED) == key &&
                __atomic_load_n(&handle->subkey, __ATOMIC_RELAXED) == subkey &&
                handle->factory == factory &&
                (!take || atomic_compare_exchange_strong(&bucket->slots[i], &entry, 0)))
                return handle;
        }
    }
    return NULL;
}

struct ftr_handle *ftr_handle_find(const struct ftr_factory *factory, uint64_t key, uint64_t subkey)
{
    return search(factory->number, key, subkey, NULL, false);
}

struct ftr_handle *ftr_handle_take(const struct ftr_factory *factory, uint64_t key, uint64_t subkey)
{
    return search(factory->number, key, subkey, NULL, true);
}

bool ftr_handle_remove(struct ftr_handle *handle)
{
    return search(handle->factory, handle->key, handle->subkey, handle, true);
}

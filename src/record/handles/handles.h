/* Maps real handles to fitrace's records of them. Finding, inserting and taking a record need no
 * lock. Records come from per-thread pools and are never unmapped, so a stale pointer is safe to
 * read. */
#pragma once

#include "record/encoding/event.h"

/* The head of every record; a factory's own fields follow it. */
struct ftr_handle {
    uint64_t key, subkey;
    uint64_t name; /* the word for the factory's type: a serial number, or one of its constants */
    uint64_t made_by; /* the id of the call that created it, or 0 */
    uint32_t site;    /* that call's site number, or 0 */
    uint8_t factory;
    _Atomic bool live;
    struct ftr_description *description;
    struct ftr_handle *next_free;
};

/* One for each kind of handle, static, with the first four members set. */
struct ftr_factory {
    struct ftr_type *type; /* of class FTR_CLASS_HANDLE */
    size_t record_size;
    /* Optional. At a checkpoint, writes events with what a reader who missed the past must know of
     * a live record, beyond its `handle` event. Another thread may be changing the record. */
    void (*restate)(struct ftr_thread *thread, const struct ftr_handle *handle);
    /* Optional. For a record that only counts handles, returns that count; for any other, 0. */
    uint64_t (*count_untracked)(const struct ftr_handle *handle);

    _Atomic uint8_t number;
    _Atomic uint64_t serials;
    struct ftr_slab *_Atomic slabs;
    struct ftr_handle *_Atomic surplus;
};

FTR_INLINE struct ftr_handle *ftr_pool_take(struct ftr_pool *pool, uint64_t name, size_t size)
{
    struct ftr_handle *handle = pool->free;
    pool->free = handle->next_free;
    pool->free_count -= pool->free_count > 0;
    handle->name = name;
    handle->made_by = 0;
    handle->site = 0;
    /* Whole words, since a compiler would start a slow string instruction for memset. */
#pragma GCC unroll 16
    for (size_t at = sizeof *handle; at < size; at += sizeof(uint64_t))
        __builtin_memset((char *)handle + at, 0, sizeof(uint64_t));
    __atomic_store_n((bool *)&handle->live, true, __ATOMIC_RELEASE);
    return handle;
}

/* A zeroed record with the next serial number as its name, not yet in the table. NULL if memory ran
 * out. */
FTR_EXPORT struct ftr_handle *ftr_handle_new(struct ftr_thread *thread,
                                             struct ftr_factory *factory);

/* The same for frequent kinds, with `size` a constant. Only the first `size` bytes are zeroed. */
FTR_INLINE struct ftr_handle *ftr_handle_new_hot(struct ftr_thread *thread,
                                                 struct ftr_factory *factory, size_t size)
{
    struct ftr_pool *pool = &thread->pools[factory->number];
    if (FTR_UNLIKELY(!pool->free || pool->next_serial == pool->serial_limit))
        return ftr_handle_new(thread, factory);
    return ftr_pool_take(pool, pool->next_serial++, size);
}

/* The same with a given name, such as a predefined handle's constant. */
FTR_EXPORT struct ftr_handle *ftr_handle_new_named(struct ftr_thread *thread,
                                                   struct ftr_factory *factory, uint64_t name);

/* Adds the record to the table. Records may share both keys, but each duplicate slows the search
 * for the others. */
FTR_EXPORT void ftr_handle_insert(struct ftr_handle *handle, uint64_t key, uint64_t subkey);
FTR_EXPORT struct ftr_handle *ftr_handle_find(const struct ftr_factory *factory, uint64_t key,
                                              uint64_t subkey);

/* Finds a record and removes it from the table; of two threads that try, one gets it. Do this
 * before the call that frees the real handle, since another thread may get the same value at once.
 * Afterwards insert the record again or release it. */
FTR_EXPORT struct ftr_handle *ftr_handle_take(const struct ftr_factory *factory, uint64_t key,
                                              uint64_t subkey);
FTR_EXPORT bool ftr_handle_remove(struct ftr_handle *handle); /* takes this very record */
FTR_EXPORT void ftr_handle_release(struct ftr_thread *thread, struct ftr_handle *handle);

/* Writes a `handle` event with `name`, `made_by` and `at`, and the keys put between these two. The
 * record keeps a copy on the heap for checkpoints, so this is not for frequent kinds. Describing it
 * again replaces the copy. */
FTR_EXPORT struct ftr_event ftr_handle_describe_begin(struct ftr_thread *thread,
                                                      const struct ftr_handle *handle);
FTR_EXPORT void ftr_handle_describe_end(struct ftr_thread *thread, struct ftr_handle *handle,
                                        struct ftr_event event);

/* Visits every record that was made and not released, whether it is in the table or not. Safe in a
 * signal handler. */
FTR_EXPORT void ftr_handles_visit(const struct ftr_factory *factory,
                                  void (*visit)(struct ftr_handle *handle, void *context),
                                  void *context);

/* Writes one `leak` event (kind, count, untracked, at, handles) for each creation site of the live
 * records for which `leaked` is true. */
FTR_EXPORT void ftr_handles_report_leaks(struct ftr_thread *thread,
                                         const struct ftr_factory *factory,
                                         bool (*leaked)(const struct ftr_handle *handle));

/* Restates every live record; part of each checkpoint. */
void ftr_handles_restate(struct ftr_thread *thread);

struct ftr_factory *ftr_factory_numbered(unsigned number); /* from 1; NULL past the last */

/* Puts `name`, `made_by` and `at` into an open event or map. Safe in a signal handler. */
void ftr_put_handle_keys(struct ftr_thread *thread, const struct ftr_handle *handle);

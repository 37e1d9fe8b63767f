/* Makes, names and recycles the records of handles. */
#include "record/handles/handles.h"

#include "record/handles/description.h"
#include "record/runtime/lock.h"
#include "record/runtime/sanitizers.h"
#include <stdatomic.h>

enum {
    SLAB_RECORDS = 256,
    SERIAL_BLOCK = 256,
    POOL_LIMIT = 2 * SLAB_RECORDS,
};

struct ftr_slab {
    struct ftr_slab *next;
    _Alignas(64) uint8_t records[];
};

static struct ftr_factory *_Atomic factories[FTR_MAX_FACTORIES];

struct ftr_factory *ftr_factory_numbered(unsigned number)
{
    return factories[number];
}

/* Records of different threads never share a cache line. */
static size_t stride_of(const struct ftr_factory *factory)
{
    return (factory->record_size + 63) & ~(size_t)63;
}

static bool enrol(struct ftr_factory *factory)
{
    static struct ftr_lock lock = FTR_LOCK_INITIALIZER;
    static uint8_t count;
    if (ftr_tracing == FTR_TRACING_OFF)
        return false;
    ftr_lock(&lock);
    if (!factory->number && count + 1 < FTR_MAX_FACTORIES) {
        factories[++count] = factory;
        factory->number = count;
    }
    ftr_unlock(&lock);
    return factory->number;
}

static void push(struct ftr_pool *pool, struct ftr_handle *handle)
{
    handle->next_free = pool->free;
    pool->free = handle;
    pool->free_count++;
}

static bool refill(struct ftr_pool *pool, struct ftr_factory *factory)
{
    /* Taking the whole list at once cannot suffer from the ABA problem. */
    pool->free = atomic_exchange(&factory->surplus, NULL);
    pool->free_count = 0;
    if (pool->free)
        return true;
    size_t size = sizeof(struct ftr_slab) + SLAB_RECORDS * stride_of(factory);
    struct ftr_slab *slab = ftr_pages(size);
    if (!slab)
        return false;
    ftr_show_to_leak_checker(slab, size);
    for (size_t i = SLAB_RECORDS; i--;) {
        struct ftr_handle *handle = (struct ftr_handle *)(slab->records + i * stride_of(factory));
        handle->factory = factory->number;
        push(pool, handle);
    }
    slab->next = factory->slabs;
    while (!atomic_compare_exchange_weak(&factory->slabs, &slab->next, slab))
        continue;
    return true;
}

struct ftr_handle *ftr_handle_new_named(struct ftr_thread *thread, struct ftr_factory *factory,
                                        uint64_t name)
{
    if (FTR_UNLIKELY(!factory->number) && !enrol(factory))
        return NULL;
    struct ftr_pool *pool = &thread->pools[factory->number];
    if (FTR_UNLIKELY(!pool->free) && !refill(pool, factory))
        return NULL;
    return ftr_pool_take(pool, name, factory->record_size);
}

struct ftr_handle *ftr_handle_new(struct ftr_thread *thread, struct ftr_factory *factory)
{
    struct ftr_handle *handle = ftr_handle_new_named(thread, factory, 0);
    if (!handle)
        return NULL;
    struct ftr_pool *pool = &thread->pools[handle->factory];
    if (FTR_UNLIKELY(pool->next_serial == pool->serial_limit)) {
        /* The first serial numbers are handed out one at a time, so that rare kinds are numbered
         * without gaps. */
        uint64_t block = factory->serials < SERIAL_BLOCK ? 1 : SERIAL_BLOCK;
        pool->next_serial = atomic_fetch_add(&factory->serials, block) + 1;
        pool->serial_limit = pool->next_serial + block;
    }
    handle->name = pool->next_serial++;
    return handle;
}

/* Hands spare records to other threads. A thread that only frees handles would otherwise collect
 * records without end. */
static void share_surplus(struct ftr_pool *pool, struct ftr_factory *factory)
{
    struct ftr_handle *first = pool->free;
    struct ftr_handle *last = first;
    for (unsigned i = 1; i < SLAB_RECORDS; i++)
        last = last->next_free;
    pool->free = last->next_free;
    pool->free_count -= SLAB_RECORDS;
    last->next_free = factory->surplus;
    while (!atomic_compare_exchange_weak(&factory->surplus, &last->next_free, first))
        continue;
}

void ftr_handle_release(struct ftr_thread *thread, struct ftr_handle *handle)
{
    struct ftr_pool *pool = &thread->pools[handle->factory];
    atomic_store_explicit(&handle->live, false, memory_order_release);
    if (FTR_UNLIKELY(handle->description))
        ftr_description_keep(handle, NULL, 0);
    push(pool, handle);
    if (FTR_UNLIKELY(pool->free_count > POOL_LIMIT))
        share_surplus(pool, factories[handle->factory]);
}

void ftr_handles_visit(const struct ftr_factory *factory,
                       void (*visit)(struct ftr_handle *handle, void *context), void *context)
{
    for (struct ftr_slab *slab = factory->slabs; slab; slab = slab->next) {
        for (size_t i = 0; i < SLAB_RECORDS; i++) {
            struct ftr_handle *handle =
                (struct ftr_handle *)(slab->records + i * stride_of(factory));
            if (handle->live)
                visit(handle, context);
        }
    }
}

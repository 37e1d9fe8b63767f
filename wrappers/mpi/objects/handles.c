#include "mpi/objects/handles.h"

#include "base/hash.h"
#include "mpi/world.h"
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

enum {
    LABEL_MAX = 256,
    YIELDS_FOR_DESCRIBER = 1000,
    FREED_SLOTS = 256,
};

/* The values that were freed last, so that a later use of one can be told. An entry is a name in
 * its low half and a hash of the value in its high half, so that it is written at once. */
static _Atomic uint64_t freed_values[FREED_SLOTS];

static uint64_t hash_of_value(const struct ftr_mpi_handle *handle)
{
    return ftr_mix(handle->base.key, (uintptr_t)handle->kind);
}

static _Atomic uint64_t *freed_slot(uint64_t hash)
{
    return &freed_values[hash % FREED_SLOTS];
}

static void remember_freed(const struct ftr_mpi_handle *handle)
{
    uint64_t hash = hash_of_value(handle);
    if (!handle->unseen && handle->base.name <= UINT32_MAX)
        atomic_store_explicit(freed_slot(hash), hash >> 32 << 32 | handle->base.name,
                              memory_order_relaxed);
}

static void put_freed_name(struct ftr_thread *thread, const struct ftr_mpi_handle *handle)
{
    uint64_t hash = hash_of_value(handle);
    uint64_t entry = atomic_load_explicit(freed_slot(hash), memory_order_relaxed);
    if (entry && entry >> 32 == hash >> 32)
        ftr_put_key_word(thread, "freed", handle->kind->factory.type, (uint32_t)entry);
}

static struct ftr_mpi_handle *look_up(struct ftr_mpi_kind *kind, uint64_t key)
{
    return (struct ftr_mpi_handle *)ftr_handle_find(&kind->factory, key, 0);
}

static void predefine(struct ftr_thread *thread, struct ftr_mpi_kind *kind, size_t index)
{
    uint64_t name = kind->factory.type->constants[index].value;
    uint64_t key = kind->predefined_value(index);
    /* A library gives what it lacks no address, or the value of the null handle. */
    if (key == FTR_ABSENT || (FTR_MPI_OPENMPI && !key) || look_up(kind, key))
        return;
    struct ftr_mpi_handle *handle =
        (struct ftr_mpi_handle *)ftr_handle_new_named(thread, &kind->factory, name);
    if (!handle)
        return;
    handle->kind = kind;
    if (!kind->describes_predefined || name == FTR_MPI_NULL_NAME)
        handle->ready = ~key;
    ftr_handle_insert(&handle->base, key, 0);
}

static void predefine_once(struct ftr_thread *thread, struct ftr_mpi_kind *kind)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (FTR_LIKELY(kind->predefined))
        return;
    pthread_mutex_lock(&lock);
    for (size_t i = 0; !kind->predefined && i < kind->factory.type->constant_count; i++)
        predefine(thread, kind, i);
    kind->predefined = true;
    pthread_mutex_unlock(&lock);
}

static void write_event(struct ftr_thread *thread, struct ftr_mpi_handle *handle)
{
    struct ftr_event event = ftr_handle_describe_begin(thread, &handle->base);
    if (handle->unseen) {
        ftr_put_key_word(thread, "unknown", FTR_TYPE(BOOL), true);
        uint64_t value = FTR_MPI_MPICH && (int64_t)handle->base.key < 0 ? (uint32_t)handle->base.key
                                                                        : handle->base.key;
        ftr_put_key_word(thread, "value", FTR_TYPE(HEX), value);
        put_freed_name(thread, handle);
    } else if (handle->kind->describe) {
        handle->kind->describe(thread, handle);
    }
    if (handle->label)
        ftr_put_key_string(thread, "label", handle->label);
    ftr_handle_describe_end(thread, &handle->base, event);
}

/* The wait is bounded, since the other thread may need a lock of MPI's that this one holds. */
static bool begin_describing(struct ftr_mpi_handle *handle)
{
    for (int yields = 0; yields < YIELDS_FOR_DESCRIBER; yields++) {
        if (!atomic_exchange(&handle->describing, true))
            return true;
        sched_yield();
    }
    return false;
}

static void bring_up_to_date(struct ftr_thread *thread, struct ftr_mpi_handle *handle)
{
    if ((!ftr_mpi_is_freeable(handle) && !ftr_mpi_running()) || !begin_describing(handle))
        return;
    if (handle->ready != ~handle->base.key) {
        if (!handle->known && !handle->unseen) {
            if (handle->kind->learn)
                handle->kind->learn(handle);
            else
                handle->known = true;
        }
        if (!handle->kind->silent && (handle->known || ftr_mpi_is_freeable(handle)))
            write_event(thread, handle);
        if (handle->known || ftr_mpi_is_freeable(handle))
            handle->ready = ~handle->base.key;
    }
    handle->describing = false;
}

static struct ftr_mpi_handle *add(struct ftr_thread *thread, struct ftr_mpi_kind *kind,
                                  uint64_t key, bool unseen)
{
    struct ftr_mpi_handle *handle = (struct ftr_mpi_handle *)ftr_handle_new(thread, &kind->factory);
    if (!handle)
        return kind->none;
    handle->kind = kind;
    handle->holds = 1;
    handle->unseen = unseen;
    atomic_store_explicit(&handle->references, 1, memory_order_relaxed);
    ftr_handle_insert(&handle->base, key, 0);
    return handle;
}

struct ftr_mpi_handle *ftr_mpi_find_as_is(struct ftr_thread *thread, struct ftr_mpi_kind *kind,
                                          uint64_t key)
{
    predefine_once(thread, kind);
    struct ftr_mpi_handle *handle = look_up(kind, key);
    if (!handle && (handle = add(thread, kind, key, true)) != kind->none)
        bring_up_to_date(thread, handle);
    return handle;
}

struct ftr_mpi_handle *ftr_mpi_find_slowly(struct ftr_thread *thread, struct ftr_mpi_kind *kind,
                                           uint64_t key)
{
    struct ftr_mpi_handle *handle = ftr_mpi_find_as_is(thread, kind, key);
    if (handle == kind->none)
        return handle;
    if (handle->ready != ~key)
        bring_up_to_date(thread, handle);
    atomic_store_explicit(ftr_mpi_cache_slot(kind, key), handle, memory_order_release);
    return handle;
}

void ftr_mpi_outdate(struct ftr_mpi_handle *handle)
{
    if (ftr_mpi_is_freeable(handle) && !handle->unseen)
        handle->ready = 0;
}

void ftr_mpi_hold(struct ftr_mpi_handle *handle)
{
    if (ftr_mpi_is_freeable(handle))
        ftr_mpi_add(&handle->holds, 1);
}

void ftr_mpi_drop_hold(struct ftr_thread *thread, struct ftr_mpi_handle *handle)
{
    if (!ftr_mpi_is_freeable(handle) || ftr_mpi_add(&handle->holds, (uint64_t)-1) != 0)
        return;
    if (handle->kind->dispose)
        handle->kind->dispose(handle);
    free(handle->label);
    ftr_handle_release(thread, &handle->base);
}

/* For the one thread that took the record out of the table. */
static void retire(struct ftr_thread *thread, struct ftr_mpi_handle *handle)
{
    handle->ready = 0;
    handle->references = 0;
    ftr_mpi_drop_hold(thread, handle);
}

/* Fails if the last reference is being freed. */
static bool refer_again(struct ftr_mpi_handle *handle, enum ftr_mpi_origin origin)
{
    if (origin == FTR_MPI_NEW || handle->unseen)
        return false;
    int64_t references = handle->references;
    int64_t more = origin == FTR_MPI_SHARED && !handle->lent;
    while (references > 0)
        if (atomic_compare_exchange_weak(&handle->references, &references, references + more))
            return true;
    return false;
}

struct ftr_mpi_handle *ftr_mpi_made(const struct ftr_wrapped *call, struct ftr_mpi_kind *kind,
                                    uint64_t key, enum ftr_mpi_origin origin)
{
    struct ftr_thread *thread = call->thread;
    predefine_once(thread, kind);
    struct ftr_mpi_handle *handle = look_up(kind, key);
    if (handle) {
        if (!ftr_mpi_is_freeable(handle) || refer_again(handle, origin))
            return ftr_mpi_find(thread, kind, key);
        handle = (struct ftr_mpi_handle *)ftr_handle_take(&kind->factory, key, 0);
        if (handle)
            retire(thread, handle);
    }
    handle = add(thread, kind, key, false);
    if (handle != kind->none) {
        handle->base.made_by = call->recorded.id;
        handle->base.site = call->site->number;
        handle->lent = origin == FTR_MPI_LENT;
        handle->fresh = true;
    }
    return handle;
}

void ftr_mpi_announce(struct ftr_thread *thread, struct ftr_mpi_handle *handle)
{
    if (!handle->fresh)
        return;
    handle->fresh = false;
    bring_up_to_date(thread, handle);
}

void ftr_mpi_label(struct ftr_thread *thread, struct ftr_mpi_handle *handle, const char *label)
{
    if (!handle->kind || !label || !begin_describing(handle))
        return;
    free(handle->label);
    handle->label = strndup(label, LABEL_MAX);
    write_event(thread, handle);
    handle->describing = false;
}

struct ftr_mpi_handle *ftr_mpi_free_begin(struct ftr_thread *thread, struct ftr_mpi_kind *kind,
                                          uint64_t key)
{
    struct ftr_mpi_handle *handle = ftr_mpi_find_as_is(thread, kind, key);
    if (ftr_mpi_is_freeable(handle)) {
        ftr_mpi_hold(handle);
        handle->references--;
    }
    return handle;
}

void ftr_mpi_free_end(struct ftr_thread *thread, struct ftr_mpi_handle *handle, bool freed)
{
    if (!ftr_mpi_is_freeable(handle))
        return;
    if (!freed) {
        handle->references++;
    } else if (handle->references <= 0) {
        /* Once the record has left the table, a thread that gets its value cannot retire it. So
         * the cache must stop giving it first. */
        handle->ready = 0;
        if (ftr_handle_remove(&handle->base)) {
            remember_freed(handle);
            retire(thread, handle);
        }
    }
    ftr_mpi_drop_hold(thread, handle);
}

bool ftr_mpi_is_leaked(const struct ftr_handle *record)
{
    const struct ftr_mpi_handle *handle = (const struct ftr_mpi_handle *)record;
    return handle->references > 0 && !handle->unseen && !handle->lent;
}

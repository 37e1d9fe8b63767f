#include "fabric/objects/shadow.h"

#include "base/hash.h"
#include "record/loader/loaded.h"
#include "record/runtime/lock.h"
#include "record/runtime/message.h"
#include <stdatomic.h>
#include <string.h>

enum {
    MAX_PATCHED = 16
};

struct ftr_shadow ftr_shadows[FTR_SHADOWS];

static struct {
    const struct ftr_ops *_Atomic table;
    struct ftr_ops original;
} patched[MAX_PATCHED];

const struct ftr_ops *ftr_unpatched(const struct ftr_ops *ops)
{
    for (unsigned i = 0; i < MAX_PATCHED && patched[i].table; i++)
        if (patched[i].table == ops)
            return &patched[i].original;
    return ops;
}

/* A table's `size` may be 0 or too large, so it only decides on the optional slots. */
static size_t slot_count(const struct ftr_ops *real, const struct ftr_table_shape *shape)
{
    size_t stated = real->size / sizeof(void *);
    stated = stated ? stated - 1 : 0;
    if (stated > FTR_SHADOW_SLOTS)
        return shape->known;
    return stated > shape->required ? stated : shape->required;
}

/* NULL slots stay NULL, and those of a later libfabric lead straight to the provider. */
static void fill(struct ftr_ops *ops, const struct ftr_ops *real, enum ftr_table table)
{
    const struct ftr_table_shape *shape = &ftr_table_shapes[table];
    size_t count = slot_count(real, shape);
    for (size_t i = 0; i < count; i++) {
        ftr_any_function slot = real->slots[i];
        if (slot && i < shape->known)
            slot = shape->wrappers[i];
        if (__atomic_load_n(&ops->slots[i], __ATOMIC_RELAXED) != slot)
            __atomic_store_n(&ops->slots[i], slot, __ATOMIC_RELAXED);
    }
    size_t size = real->size > sizeof *ops ? (count + 1) * sizeof(void *) : real->size;
    if (__atomic_load_n(&ops->size, __ATOMIC_RELAXED) != size)
        __atomic_store_n(&ops->size, size, __ATOMIC_RELAXED);
}

static struct ftr_shadow *shadow_for(const struct ftr_ops *real, enum ftr_kind kind,
                                     enum ftr_table table)
{
    uint64_t hash = ftr_mix((uintptr_t)real, kind);
    for (unsigned probe = 0; probe < FTR_SHADOWS; probe++) {
        struct ftr_shadow *shadow = &ftr_shadows[(hash + probe) % FTR_SHADOWS];
        uintptr_t key = __atomic_load_n(&shadow->key, __ATOMIC_ACQUIRE);
        if (!key && __atomic_compare_exchange_n(&shadow->key, &key, (uintptr_t)real, false,
                                                __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {
            shadow->table = (uint8_t)table;
            __atomic_store_n(&shadow->kind, kind + 1, __ATOMIC_RELEASE);
            return shadow;
        }
        /* One that another thread is still labelling is skipped. A second shadow is harmless. */
        if (key == (uintptr_t)real &&
            __atomic_load_n(&shadow->kind, __ATOMIC_ACQUIRE) == kind + 1 && shadow->table == table)
            return shadow;
    }
    static _Atomic bool said;
    if (!atomic_exchange(&said, true))
        ftr_print_message("libfabric has over %d ops tables; objects with new ones are not traced",
                          FTR_SHADOWS);
    return NULL;
}

void ftr_shadow_apply(struct fid *fid, enum ftr_kind kind)
{
    const struct ftr_fid_shape *shape = &ftr_fid_shapes[kind];
    for (int i = 0; i < shape->count; i++) {
        struct ftr_ops **pointer = ftr_table_pointer(fid, i - 1);
        const struct ftr_ops *now = __atomic_load_n(pointer, __ATOMIC_RELAXED);
        if (!now || ftr_unpatched(now) != now)
            continue;
        const struct ftr_ops *real = ftr_real_table(fid, i - 1);
        struct ftr_shadow *shadow = shadow_for(real, kind, shape->tables[i]);
        if (!shadow)
            continue;
        fill(&shadow->ops, real, shape->tables[i]);
        if (now != &shadow->ops)
            __atomic_store_n(pointer, &shadow->ops, __ATOMIC_RELEASE);
    }
}

void ftr_shadow_lift(struct fid *fid, enum ftr_kind kind)
{
    for (int i = 0; kind == FTR_KIND_ep && i < ftr_fid_shapes[kind].count; i++)
        __atomic_store_n(ftr_table_pointer(fid, i - 1),
                         (struct ftr_ops *)ftr_real_table(fid, i - 1), __ATOMIC_RELAXED);
}

enum ftr_kind ftr_shadow_kind(const struct fid *fid)
{
    const struct ftr_ops *ops = __atomic_load_n(ftr_table_pointer(fid, -1), __ATOMIC_ACQUIRE);
    return ftr_is_shadow(ops) ? ((const struct ftr_shadow *)ops)->kind - 1 : FTR_KIND_fid;
}

void ftr_shadow_in_place(struct fid *domain)
{
    static struct ftr_lock lock = FTR_LOCK_INITIALIZER;
    const struct ftr_table_shape *shape = &ftr_table_shapes[FTR_TABLE_domain];
    struct ftr_ops *table = *ftr_table_pointer(domain, 0);
    struct ftr_loaded file;
    if (!ftr_loaded_find(table, &file) || !file.writable)
        return;
    ftr_lock(&lock);
    unsigned i = 0;
    while (i < MAX_PATCHED && patched[i].table && patched[i].table != table)
        i++;
    /* A known table without wrappers belongs to a libfabric that was loaded anew. */
    if (i < MAX_PATCHED && table->slots[0] != shape->wrappers[0]) {
        memcpy(&patched[i].original, table, (slot_count(table, shape) + 1) * sizeof(void *));
        patched[i].table = table;
        fill(table, &patched[i].original, FTR_TABLE_domain);
    }
    ftr_unlock(&lock);
}

/* Most libfabric calls jump through an object's ops tables. The real object stays the program's,
 * and its table pointers are turned to shadows: copies whose slots hold wrappers. A shadow belongs
 * to a provider's table, not to an object, and lasts for ever, so forwarding depends on no record
 * and survives fork, aliases and copies that a provider makes. */
#pragma once

#include "fabric/types.h"

enum {
    FTR_SHADOW_SLOTS = 29,
    FTR_SHADOWS = 1 << 14,
};

struct ftr_ops {
    size_t size;
    ftr_any_function slots[FTR_SHADOW_SLOTS];
};

struct ftr_shadow {
    struct ftr_ops ops;
    uintptr_t key; /* the real table's address; 0 while free */
    uint8_t kind;  /* of the objects that use it, plus 1 */
    uint8_t table;
};

struct ftr_table_shape {
    uint8_t required; /* slots that callers use without looking at the table's size */
    uint8_t known;
    ftr_any_function wrappers[FTR_SHADOW_SLOTS];
};

struct ftr_fid_shape {
    uint8_t count;
    uint8_t tables[8]; /* fid.ops, then the pointers that follow the fid */
};

extern FTR_LOCAL struct ftr_shadow ftr_shadows[FTR_SHADOWS];
extern const struct ftr_table_shape ftr_table_shapes[FTR_TABLES];
extern const struct ftr_fid_shape ftr_fid_shapes[FTR_KINDS];

/* Gives the object shadows wherever it has real tables. May be repeated. */
void ftr_shadow_apply(struct fid *fid, enum ftr_kind kind);

/* Gives an endpoint its real tables back, for a call in which the provider may compare, copy,
 * replace or write to them. Other objects are left alone: threads may be using them meanwhile. */
void ftr_shadow_lift(struct fid *fid, enum ftr_kind kind);

/* Puts wrappers in the domain's own table, for a provider that knows it by its address. */
void ftr_shadow_in_place(struct fid *domain);

enum ftr_kind ftr_shadow_kind(const struct fid *fid);
const struct ftr_ops *ftr_unpatched(const struct ftr_ops *ops);

/* Position -1 is fid.ops. */
FTR_INLINE struct ftr_ops **ftr_table_pointer(const struct fid *fid, int position)
{
    return (struct ftr_ops **)(fid + 1) + position;
}

FTR_INLINE bool ftr_is_shadow(const struct ftr_ops *ops)
{
    return (uintptr_t)ops - (uintptr_t)ftr_shadows < sizeof ftr_shadows;
}

FTR_INLINE const struct ftr_ops *ftr_real_table(const struct fid *fid, int position)
{
    const struct ftr_ops *ops = __atomic_load_n(ftr_table_pointer(fid, position), __ATOMIC_ACQUIRE);
    if (FTR_UNLIKELY(!ftr_is_shadow(ops)))
        return ftr_unpatched(ops);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return (const struct ftr_ops *)((const struct ftr_shadow *)ops)->key;
}

FTR_INLINE ftr_any_function ftr_real_slot(const struct fid *fid, int position, unsigned slot)
{
    return ftr_real_table(fid, position)->slots[slot];
}

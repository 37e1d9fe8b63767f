/* The buffer in which a thread puts values and definitions together before they go to the journal.
 * It grows through mmap alone. If it cannot, `overflowed` is set and the bytes are dropped. */
#pragma once

#include "base/varint.h"
#include "record/runtime/thread.h"

FTR_EXPORT bool ftr_values_grow(struct ftr_values *values, size_t size);

/* Returns where `size` more bytes can go, or NULL. */
FTR_INLINE uint8_t *ftr_scratch_room(struct ftr_thread *thread, size_t size)
{
    struct ftr_values *values = &thread->values;
    if (FTR_UNLIKELY(size > values->capacity - values->used) && !ftr_values_grow(values, size))
        return NULL;
    return values->data + values->used;
}

/* Counts the bytes before `end` as used. */
FTR_INLINE void ftr_scratch_use(struct ftr_thread *thread, const uint8_t *end)
{
    thread->values.used = (size_t)(end - thread->values.data);
}

/* Puts a bare varint. */
static inline void ftr_put_number(struct ftr_thread *thread, uint64_t number)
{
    uint8_t *at = ftr_scratch_room(thread, FTR_VARINT_MAX);
    if (at)
        ftr_scratch_use(thread, ftr_varint_put(at, number));
}

/* Values that were built earlier in this process, or read back from its journal. */
FTR_EXPORT void ftr_put_encoded(struct ftr_thread *thread, const void *bytes, size_t size);

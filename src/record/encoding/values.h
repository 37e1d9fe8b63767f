/* Builds self-describing values in the thread's scratch space, for a call's value fields and for
 * events. Allocates only when that space must grow, and only through mmap. */
#pragma once

#include "record/encoding/scratch.h"

FTR_EXPORT void ftr_put_null(struct ftr_thread *thread);
FTR_EXPORT void ftr_put_word(struct ftr_thread *thread, struct ftr_type *type, uint64_t word);
FTR_EXPORT void ftr_put_string(struct ftr_thread *thread, const char *string); /* NULL is null */
FTR_EXPORT void ftr_put_text(struct ftr_thread *thread, const char *bytes, size_t size);
FTR_EXPORT void ftr_put_name(struct ftr_thread *thread, const char *identifier); /* unquoted */
FTR_EXPORT void ftr_put_bytes(struct ftr_thread *thread, const void *bytes, size_t size); /* hex */
FTR_EXPORT void ftr_put_struct(struct ftr_thread *thread, struct ftr_type *type,
                               const uint64_t *words);

/* Puts a program's text. Secrets are left out unless FITRACE_SECRETS=show, as they are by
 * ftr_put_text() and ftr_put_string(). `name` is as for ftr_hide_secrets(). */
FTR_EXPORT void ftr_put_named_text(struct ftr_thread *thread, const char *name, const char *bytes,
                                   size_t size);

/* A list holds any values, and a map pairs of a key and a value, up to ftr_put_end(). */
FTR_EXPORT void ftr_put_list(struct ftr_thread *thread);
FTR_EXPORT void ftr_put_map(struct ftr_thread *thread);
FTR_EXPORT void ftr_put_key(struct ftr_thread *thread, const char *key);
FTR_EXPORT void ftr_put_end(struct ftr_thread *thread);

/* A key and its value. */
FTR_EXPORT void ftr_put_key_word(struct ftr_thread *thread, const char *key, struct ftr_type *type,
                                 uint64_t word);
FTR_EXPORT void ftr_put_key_int(struct ftr_thread *thread, const char *key, int64_t number);
FTR_EXPORT void ftr_put_key_string(struct ftr_thread *thread, const char *key, const char *string);
FTR_EXPORT void ftr_put_key_name(struct ftr_thread *thread, const char *key, const char *name);

/* The compact form of a list of words or of structs. Follow it with exactly `count` elements: for
 * structs, count times the number of fields. */
FTR_EXPORT void ftr_put_array(struct ftr_thread *thread, struct ftr_type *type, size_t count);

FTR_EXPORT uint8_t *ftr_array_begin_slowly(struct ftr_thread *thread, struct ftr_type *type,
                                           size_t count, size_t size);

/* The fast way to write an array whose elements have `width` words. Returns where they go, or NULL
 * if there is no room. Nothing else may be put before ftr_array_end(). */
FTR_INLINE uint8_t *ftr_array_begin(struct ftr_thread *thread, struct ftr_type *type, size_t count,
                                    size_t width)
{
    struct ftr_values *values = &thread->values;
    uint32_t number = __atomic_load_n(&type->number, __ATOMIC_ACQUIRE);
    size_t size = (3 + count * width) * FTR_VARINT_MAX;
    if (FTR_UNLIKELY(!number || (number | count) >= 0x80 || values->used + size > values->capacity))
        return ftr_array_begin_slowly(thread, type, count, size);
    uint8_t *at = values->data + values->used;
    at[0] = FTR_VALUE_ARRAY;
    at[1] = (uint8_t)number;
    at[2] = (uint8_t)count;
    return at + 3;
}

FTR_INLINE uint8_t *ftr_array_add(uint8_t *at, uint64_t word)
{
    if (word < 0x3f) {
        *at = (uint8_t)ftr_word_pack(word);
        return at + 1;
    }
    if (FTR_LIKELY(word >> 62 == 0))
        return ftr_varint_put_wide(at, ftr_word_pack(word));
    if (FTR_UNLIKELY(word != FTR_ABSENT))
        return ftr_varint_put(at, ftr_word_pack(word));
    *at = 0;
    return at + 1;
}

FTR_INLINE void ftr_array_end(struct ftr_thread *thread, const uint8_t *end)
{
    ftr_scratch_use(thread, end);
}

/* Puts the array of `word` for each `index` below `count`. */
#define FTR_PUT_WORDS(thread, type, count, index, word)                                            \
    do {                                                                                           \
        size_t count_ = (size_t)(count);                                                           \
        uint8_t *at_ = ftr_array_begin(thread, type, count_, 1);                                   \
        if (!at_)                                                                                  \
            break;                                                                                 \
        for (size_t index = 0; (index) < count_; (index)++)                                        \
            at_ = ftr_array_add(at_, word);                                                        \
        ftr_array_end(thread, at_);                                                                \
    } while (0)

FTR_INLINE void ftr_put_element(struct ftr_thread *thread, uint64_t word)
{
    struct ftr_values *values = &thread->values;
    if (FTR_UNLIKELY(values->used + FTR_VARINT_MAX > values->capacity) &&
        !ftr_values_grow(values, FTR_VARINT_MAX))
        return;
    uint8_t *data = values->data;
    values->used = (size_t)(ftr_varint_put(data + values->used, ftr_word_pack(word)) - data);
}

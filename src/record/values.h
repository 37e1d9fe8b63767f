/* Builds self-describing values in the thread's scratch space, for a call's value fields and for
 * events. Allocates only when that space must grow, and only through mmap. */
#pragma once

#include "base/varint.h"
#include "record/thread.h"

FTR_EXPORT void ftr_put_null(struct ftr_thread *thread);
FTR_EXPORT void ftr_put_word(struct ftr_thread *thread, struct ftr_type *type, uint64_t word);
FTR_EXPORT void ftr_put_string(struct ftr_thread *thread, const char *string); /* NULL is null */
FTR_EXPORT void ftr_put_text(struct ftr_thread *thread, const char *bytes, size_t size);
FTR_EXPORT void ftr_put_name(struct ftr_thread *thread, const char *identifier); /* unquoted */
FTR_EXPORT void ftr_put_bytes(struct ftr_thread *thread, const void *bytes, size_t size); /* hex */
FTR_EXPORT void ftr_put_struct(struct ftr_thread *thread, struct ftr_type *type,
                               const uint64_t *words);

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

/* Values that were built earlier in this process, or read back from its journal. */
FTR_EXPORT void ftr_put_encoded(struct ftr_thread *thread, const void *bytes, size_t size);

/* The compact form of a list of words or of structs. Follow it with exactly `count` elements: for
 * structs, count times the number of fields. */
FTR_EXPORT void ftr_put_array(struct ftr_thread *thread, struct ftr_type *type, size_t count);

void ftr_put_number(struct ftr_thread *thread, uint64_t number); /* a bare varint */
FTR_EXPORT bool ftr_values_grow(struct ftr_values *values, size_t size);

FTR_INLINE void ftr_put_element(struct ftr_thread *thread, uint64_t word)
{
    struct ftr_values *values = &thread->values;
    if (FTR_UNLIKELY(values->used + FTR_VARINT_MAX > values->capacity) &&
        !ftr_values_grow(values, FTR_VARINT_MAX))
        return;
    uint8_t *data = values->data;
    values->used = (size_t)(ftr_varint_put(data + values->used, ftr_word_pack(word)) - data);
}

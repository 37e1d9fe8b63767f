#include "record/encoding/values.h"

#include "base/settings/secret.h"
#include "record/encoding/define.h"
#include "record/runtime/settings.h"
#include <string.h>

static void put_sized(struct ftr_thread *thread, enum ftr_value_tag tag, const void *bytes,
                      size_t size)
{
    ftr_put_number(thread, tag);
    ftr_put_number(thread, size);
    ftr_put_encoded(thread, bytes, size);
}

/* A tag, a type and, if `has_number`, a number. */
FTR_INLINE void put_typed(struct ftr_thread *thread, enum ftr_value_tag tag, struct ftr_type *type,
                          bool has_number, uint64_t number)
{
    uint32_t type_number = __atomic_load_n(&type->number, __ATOMIC_ACQUIRE);
    if (FTR_UNLIKELY(!type_number))
        type_number = ftr_define_type(type);
    uint8_t *at = ftr_scratch_room(thread, 1 + 2 * FTR_VARINT_MAX);
    if (!at)
        return;
    *at = (uint8_t)tag;
    at = ftr_varint_put(at + 1, type_number);
    ftr_scratch_use(thread, has_number ? ftr_varint_put(at, number) : at);
}

void ftr_put_null(struct ftr_thread *thread)
{
    ftr_put_number(thread, FTR_VALUE_NULL);
}

void ftr_put_word(struct ftr_thread *thread, struct ftr_type *type, uint64_t word)
{
    put_typed(thread, FTR_VALUE_WORD, type, true, ftr_word_pack(word));
}

void ftr_put_named_text(struct ftr_thread *thread, const char *name, const char *bytes, size_t size)
{
    bool shows = ftr_settings.show_secrets;
    size_t shown = shows ? size : ftr_hide_secrets(NULL, name, bytes, size);
    ftr_put_number(thread, FTR_VALUE_STRING);
    ftr_put_number(thread, shown);
    struct ftr_values *values = &thread->values;
    if (shows) {
        ftr_put_encoded(thread, bytes, size);
    } else if (shown &&
               (shown <= values->capacity - values->used || ftr_values_grow(values, shown))) {
        values->used += ftr_hide_secrets((char *)values->data + values->used, name, bytes, size);
    }
}

void ftr_put_text(struct ftr_thread *thread, const char *bytes, size_t size)
{
    ftr_put_named_text(thread, NULL, bytes, size);
}

void ftr_put_string(struct ftr_thread *thread, const char *string)
{
    if (string)
        ftr_put_text(thread, string, strlen(string));
    else
        ftr_put_null(thread);
}

void ftr_put_name(struct ftr_thread *thread, const char *identifier)
{
    if (identifier)
        put_sized(thread, FTR_VALUE_NAME, identifier, strlen(identifier));
    else
        ftr_put_null(thread);
}

void ftr_put_bytes(struct ftr_thread *thread, const void *bytes, size_t size)
{
    put_sized(thread, FTR_VALUE_BYTES, bytes, size);
}

void ftr_put_struct(struct ftr_thread *thread, struct ftr_type *type, const uint64_t *words)
{
    put_typed(thread, FTR_VALUE_STRUCT, type, false, 0);
    uint32_t count = type->field_count;
    uint8_t *at = ftr_scratch_room(thread, (size_t)count * FTR_VARINT_MAX);
    if (!at)
        return;
    for (uint32_t i = 0; i < count; i++)
        at = ftr_varint_put(at, ftr_word_pack(words[i]));
    ftr_scratch_use(thread, at);
}

void ftr_put_array(struct ftr_thread *thread, struct ftr_type *type, size_t count)
{
    put_typed(thread, FTR_VALUE_ARRAY, type, true, count);
}

uint8_t *ftr_array_begin_slowly(struct ftr_thread *thread, struct ftr_type *type, size_t count,
                                size_t size)
{
    ftr_put_array(thread, type, count);
    return ftr_scratch_room(thread, size);
}

void ftr_put_list(struct ftr_thread *thread)
{
    ftr_put_number(thread, FTR_VALUE_LIST);
}

void ftr_put_map(struct ftr_thread *thread)
{
    ftr_put_number(thread, FTR_VALUE_MAP);
}

void ftr_put_key(struct ftr_thread *thread, const char *key)
{
    ftr_put_name(thread, key);
}

void ftr_put_end(struct ftr_thread *thread)
{
    ftr_put_number(thread, FTR_VALUE_END);
}

void ftr_put_key_word(struct ftr_thread *thread, const char *key, struct ftr_type *type,
                      uint64_t word)
{
    ftr_put_key(thread, key);
    ftr_put_word(thread, type, word);
}

void ftr_put_key_int(struct ftr_thread *thread, const char *key, int64_t number)
{
    ftr_put_key_word(thread, key, FTR_TYPE(INT), (uint64_t)number);
}

void ftr_put_key_string(struct ftr_thread *thread, const char *key, const char *string)
{
    ftr_put_key(thread, key);
    ftr_put_string(thread, string);
}

void ftr_put_key_name(struct ftr_thread *thread, const char *key, const char *name)
{
    ftr_put_key(thread, key);
    ftr_put_name(thread, name);
}

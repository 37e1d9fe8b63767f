/* Shorthands for a key and its value. */
#pragma once

#include "read/render/emit.h"

FTR_INLINE void ftr_entry_count(struct ftr_emitter *emitter, const char *key, uint64_t count)
{
    ftr_emit_key(emitter, key);
    ftr_emit_uint(emitter, count);
}

FTR_INLINE void ftr_entry_int(struct ftr_emitter *emitter, const char *key, int64_t value)
{
    ftr_emit_key(emitter, key);
    ftr_emit_int(emitter, value);
}

FTR_INLINE void ftr_entry_string(struct ftr_emitter *emitter, const char *key, const char *string)
{
    ftr_emit_key(emitter, key);
    ftr_emit_string(emitter, string);
}

/* Null if the text is empty. */
FTR_INLINE void ftr_entry_text(struct ftr_emitter *emitter, const char *key,
                               const struct ftr_text *text)
{
    ftr_emit_key(emitter, key);
    if (text->size)
        ftr_emit_text(emitter, text->data, text->size);
    else
        ftr_emit_null(emitter);
}

FTR_INLINE void ftr_entry_list(struct ftr_emitter *emitter, const char *key)
{
    ftr_emit_key(emitter, key);
    ftr_emit_list(emitter, FTR_BLOCK);
}

FTR_INLINE void ftr_entry_map(struct ftr_emitter *emitter, const char *key)
{
    ftr_emit_key(emitter, key);
    ftr_emit_map(emitter, FTR_BLOCK);
}

/* A list with a string for each line of the text. */
void ftr_entry_lines(struct ftr_emitter *emitter, const char *key, const struct ftr_text *lines);

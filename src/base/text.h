/* A growing byte buffer. A zeroed struct is an empty one. */
#pragma once

#include "base/memory.h"
#include <stdint.h>
#include <string.h>

struct ftr_text {
    char *data;
    size_t size, capacity;
};

/* Returns the end of the text, with room for `size` more bytes and a NUL. */
FTR_INLINE char *ftr_text_room(struct ftr_text *text, size_t size)
{
    FTR_RESERVE(text->data, text->capacity, text->size + size + 1);
    return text->data + text->size;
}

FTR_INLINE void ftr_text_add(struct ftr_text *text, const void *bytes, size_t size)
{
    char *end = ftr_text_room(text, size);
    if (size)
        memcpy(end, bytes, size);
    text->size += size;
}

FTR_INLINE void ftr_text_put(struct ftr_text *text, const char *string)
{
    ftr_text_add(text, string, strlen(string));
}

void ftr_text_varint(struct ftr_text *text, uint64_t number);
void ftr_text_hex(struct ftr_text *text, const uint8_t *bytes, size_t size);
void ftr_text_printf(struct ftr_text *text, const char *format, ...) FTR_PRINTF(2, 3);
const char *ftr_text_string(struct ftr_text *text); /* the contents, ended by a NUL */
void ftr_text_free(struct ftr_text *text);

/* Adds a traced program's text, with control characters, bidirectional overrides and bytes that
 * are not UTF-8 escaped. The quoted form reads the same in YAML 1.1, YAML 1.2 and JSON. */
void ftr_text_quoted(struct ftr_text *text, const char *bytes, size_t size);
void ftr_text_printable(struct ftr_text *text, const char *bytes, size_t size); /* for terminals */

#include "base/text.h"

#include "base/escape.h"
#include "base/varint.h"
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

void ftr_text_varint(struct ftr_text *text, uint64_t number)
{
    uint8_t bytes[FTR_VARINT_MAX];
    ftr_text_add(text, bytes, (size_t)(ftr_varint_put(bytes, number) - bytes));
}

void ftr_text_hex(struct ftr_text *text, const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        text->size += (size_t)snprintf(ftr_text_room(text, 2), 3, "%02x", bytes[i]);
}

void ftr_text_printf(struct ftr_text *text, const char *format, ...)
{
    char *piece = NULL;
    va_list arguments;
    va_start(arguments, format);
    int size = vasprintf(&piece, format, arguments);
    va_end(arguments);
    if (size < 0) {
        ftr_out_of_memory();
        return;
    }
    ftr_text_add(text, piece, (size_t)size);
    free(piece);
}

const char *ftr_text_string(struct ftr_text *text)
{
    *ftr_text_room(text, 0) = '\0';
    return text->data;
}

void ftr_text_free(struct ftr_text *text)
{
    free(text->data);
    *text = (struct ftr_text){0};
}

static void add_escaped(struct ftr_text *text, const char *bytes, size_t size, bool quoted)
{
    for (size_t at = 0; at < size;) {
        char *shown = ftr_text_room(text, FTR_ESCAPE_ROOM);
        at += ftr_escape_character(shown, bytes + at, size - at, quoted);
        text->size += strlen(shown);
    }
}

void ftr_text_quoted(struct ftr_text *text, const char *bytes, size_t size)
{
    ftr_text_put(text, "\"");
    add_escaped(text, bytes, size, true);
    ftr_text_put(text, "\"");
}

void ftr_text_printable(struct ftr_text *text, const char *bytes, size_t size)
{
    add_escaped(text, bytes, size, false);
}

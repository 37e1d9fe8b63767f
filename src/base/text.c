#include "base/text.h"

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

/* Returns the length of the UTF-8 character at `at`, or 0. mbrtowc() would follow the traced
 * program's locale. */
static size_t decode_utf8(const uint8_t *at, size_t size, uint32_t *character)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    *character = at[0];
    if (at[0] < 0x80)
        return 1;
    size_t length = at[0] >= 0xf8 ? 0 : at[0] >= 0xf0 ? 4 : at[0] >= 0xe0 ? 3 : 2;
    if (at[0] < 0xc0 || !length || length > size)
        return 0;
    *character &= 0x7fU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        *character = *character << 6 | (at[i] & 0x3f);
    }
    bool surrogate = *character >= 0xd800 && *character <= 0xdfff;
    return *character < least[length] || *character > 0x10ffff || surrogate ? 0 : length;
}

/* Controls, line breaks of YAML 1.1, bidirectional overrides, and what YAML forbids. */
static bool needs_escape(uint32_t character)
{
    return character < 0x20 || (character >= 0x7f && character <= 0x9f) ||
           (character >= 0x2028 && character <= 0x202e) ||
           (character >= 0x2066 && character <= 0x2069) || character == 0xfeff ||
           character == 0xfffe || character == 0xffff;
}

static void add_escaped(struct ftr_text *text, const char *bytes, size_t size, bool quoted)
{
    for (size_t at = 0, length; at < size; at += length) {
        uint32_t character;
        length = decode_utf8((const uint8_t *)bytes + at, size - at, &character);
        if (!length) {
            ftr_text_printf(text, "%s\\x%02x", quoted ? "\\" : "", (uint8_t)bytes[at]);
            length = 1;
        } else if (character == '\n' || character == '\t') {
            ftr_text_put(text, character == '\n' ? "\\n" : "\\t");
        } else if (needs_escape(character)) {
            ftr_text_printf(text, "\\u%04x", character);
        } else {
            if (quoted && (character == '"' || character == '\\'))
                ftr_text_put(text, "\\");
            ftr_text_add(text, bytes + at, length);
        }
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

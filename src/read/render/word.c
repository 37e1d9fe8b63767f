/* Renders one word by the class of its type. */
#include "read/render/parts.h"

#include "read/render/digits.h"
#include <stdlib.h>

static void put_name(struct ftr_text *out, enum ftr_syntax syntax, const char *name)
{
    ftr_text_name(out, syntax, name, strlen(name));
}

static void put_string(struct ftr_text *out, const char *string)
{
    if (string)
        ftr_text_quoted(out, string, strlen(string));
    else
        ftr_text_put(out, "null");
}

static void put_hex(struct ftr_text *out, enum ftr_syntax syntax, uint64_t word)
{
    char *at = ftr_text_room(out, FTR_DIGITS_MAX);
    *at = '"';
    at = ftr_digits_hex(at + (syntax == FTR_JSON), word);
    *at = '"';
    out->size = (size_t)(at - out->data) + (syntax == FTR_JSON);
}

static void put_int(struct ftr_text *out, int64_t number)
{
    char *end = ftr_digits_int(ftr_text_room(out, FTR_DIGITS_MAX), number);
    out->size = (size_t)(end - out->data);
}

static void put_uint(struct ftr_text *out, uint64_t number)
{
    char *end = ftr_digits_uint(ftr_text_room(out, FTR_DIGITS_MAX), number);
    out->size = (size_t)(end - out->data);
}

static void put_flags(struct ftr_text *out, enum ftr_syntax syntax, const struct ftr_type *type,
                      uint64_t word)
{
    const char *separator = "";
    ftr_text_put(out, "[");
    for (uint32_t i = 0; word && i < type->constant_count; i++) {
        uint64_t bits = type->constants[i].value;
        if (bits && (word & bits) == bits) {
            ftr_text_put(out, separator);
            put_name(out, syntax, type->constants[i].name);
            word &= ~bits;
            separator = ", ";
        }
    }
    if (word) {
        ftr_text_put(out, separator);
        put_hex(out, syntax, word);
    }
    ftr_text_put(out, "]");
}

static void put_handle(struct ftr_text *out, enum ftr_syntax syntax, const struct ftr_type *type,
                       uint64_t word)
{
    char name[FTR_NAME_MAX + FTR_DIGITS_MAX];
    char *end = ftr_digits_int(stpcpy(name, type->name), (int64_t)word);
    ftr_text_name(out, syntax, name, (size_t)(end - name));
}

static void put_code(struct ftr_text *out, struct ftr_reader *reader, uint64_t word)
{
    const struct ftr_location *location = ftr_reader_locate(reader, word);
    const struct ftr_line *line = location->line_count ? location->lines : NULL;
    char *text =
        line && line->function
            ? ftr_strdup(line->function)
            : ftr_format("%s+0x%llx", location->module ? basename(location->module->path) : "",
                         (unsigned long long)location->offset);
    put_string(out, text);
    free(text);
}

void ftr_render_word(struct ftr_text *out, enum ftr_syntax syntax, struct ftr_reader *reader,
                     const struct ftr_type *type, uint64_t word)
{
    if (word == FTR_ABSENT) {
        ftr_text_put(out, "null");
        return;
    }
    const char *constant = type->constant_count && type->class != FTR_CLASS_FLAGS
                               ? ftr_constant_name(type, word)
                               : NULL;
    if (constant) {
        if (strcmp(constant, "null") == 0)
            ftr_text_put(out, "null");
        else
            put_name(out, syntax, constant);
        return;
    }
    double real;
    switch (type->class) {
    case FTR_CLASS_UINT:
        return put_uint(out, word);
    case FTR_CLASS_HEX:
        return put_hex(out, syntax, word);
    case FTR_CLASS_BOOL:
        return ftr_text_put(out, word ? "true" : "false");
    case FTR_CLASS_REAL:
        memcpy(&real, &word, sizeof real);
        return ftr_text_real(out, syntax, real);
    case FTR_CLASS_FLAGS:
        return put_flags(out, syntax, type, word);
    case FTR_CLASS_HANDLE:
        return put_handle(out, syntax, type, word);
    case FTR_CLASS_VERSION:
        return ftr_text_printf(out, "\"%u.%u\"", (unsigned)(word >> 16), (unsigned)(word & 0xffff));
    case FTR_CLASS_LABEL:
        return put_string(out, ftr_reader_label(reader, word));
    case FTR_CLASS_SITE:
        return put_string(out, ftr_reader_site(reader, word));
    case FTR_CLASS_CODE:
        return put_code(out, reader, word);
    case FTR_CLASS_TIME:
        return put_int(out, ftr_reader_time(reader, word));
    case FTR_CLASS_DURATION:
        return put_int(out, ftr_reader_duration(reader, word));
    default:
        return put_int(out, (int64_t)word);
    }
}

#include "read/render/emit.h"

#include "read/render/digits.h"
#include "read/render/entry.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

enum {
    DRAIN_SIZE = 64 << 10
};

static void new_line(struct ftr_emitter *emitter)
{
    size_t indent = 2 * ((size_t)emitter->depth - 1);
    char *at = ftr_text_room(emitter->out, indent + 1);
    *at = '\n';
    memset(at + 1, ' ', indent);
    emitter->out->size += indent + 1;
}

/* Starts a key of the open map, or an element of the open list. */
static void begin_entry(struct ftr_emitter *emitter)
{
    __typeof__(emitter->open[0]) *open = &emitter->open[emitter->depth];
    if (open->flow && !open->empty)
        ftr_text_put(emitter->out, ", ");
    else if (!open->flow && (!open->empty || open[-1].is_map))
        new_line(emitter);
    open->empty = false;
}

/* A block's first entry says what follows a key, since an empty block must be written as flow. */
static void begin_value(struct ftr_emitter *emitter, bool is_block)
{
    const __typeof__(emitter->open[0]) *open = &emitter->open[emitter->depth];
    if (open->is_map && !is_block) {
        ftr_text_put(emitter->out, " ");
    } else if (emitter->depth && !open->is_map) {
        begin_entry(emitter);
        if (!open->flow)
            ftr_text_put(emitter->out, "- ");
    }
}

void ftr_emit_scalar(struct ftr_emitter *emitter)
{
    begin_value(emitter, false);
}

static void begin_container(struct ftr_emitter *emitter, bool is_map, enum ftr_style style)
{
    bool flow =
        style == FTR_FLOW || emitter->syntax == FTR_JSON || emitter->open[emitter->depth].flow;
    begin_value(emitter, !flow);
    if (flow)
        ftr_text_put(emitter->out, is_map ? "{" : "[");
    emitter->open[++emitter->depth] = (__typeof__(emitter->open[0])){is_map, flow, true};
}

void ftr_emit_map(struct ftr_emitter *emitter, enum ftr_style style)
{
    begin_container(emitter, true, style);
}

void ftr_emit_list(struct ftr_emitter *emitter, enum ftr_style style)
{
    begin_container(emitter, false, style);
}

void ftr_emit_end(struct ftr_emitter *emitter)
{
    const __typeof__(emitter->open[0]) *open = &emitter->open[emitter->depth--];
    if (!open->flow && open->empty) {
        ftr_text_put(emitter->out, open[-1].is_map ? " " : "");
        ftr_text_put(emitter->out, open->is_map ? "{}" : "[]");
    } else if (open->flow) {
        ftr_text_put(emitter->out, open->is_map ? "}" : "]");
    }
    if (!emitter->depth)
        ftr_text_put(emitter->out, "\n");
    if (emitter->drain && emitter->out->size >= DRAIN_SIZE)
        emitter->drain(emitter->out);
}

static bool is_letter(char character)
{
    return ((character | 0x20) >= 'a' && (character | 0x20) <= 'z');
}

/* True if YAML 1.1 and 1.2 both read the bytes, unquoted, as this very string. */
static bool is_plain(const char *bytes, size_t size)
{
    static const char *const reserved[] = {"y",   "n",    "no",   "on",   "yes",
                                           "off", "true", "null", "false"};
    size_t first = size > 1 && bytes[0] == '-';
    if (!size || !is_letter(bytes[first]))
        return false;
    for (size_t i = first; i < size; i++)
        if (!is_letter(bytes[i]) && (bytes[i] < '0' || bytes[i] > '9') && bytes[i] != '_' &&
            bytes[i] != '-')
            return false;
    for (size_t i = 0; size <= 5 && i < FTR_COUNT(reserved); i++)
        if (strlen(reserved[i]) == size && strncasecmp(bytes, reserved[i], size) == 0)
            return false;
    return true;
}

void ftr_text_name(struct ftr_text *out, enum ftr_syntax syntax, const char *bytes, size_t size)
{
    if (syntax == FTR_YAML && is_plain(bytes, size))
        ftr_text_add(out, bytes, size);
    else
        ftr_text_quoted(out, bytes, size);
}

void ftr_emit_key_text(struct ftr_emitter *emitter, const char *bytes, size_t size)
{
    struct ftr_text *out = emitter->out;
    begin_entry(emitter);
    size_t start = out->size;
    ftr_text_name(out, emitter->syntax, bytes, size);
    /* YAML limits a key to 1024 characters, unless it is marked. */
    if (emitter->syntax == FTR_YAML && out->size - start > 1000) {
        out->size = start;
        ftr_text_put(out, "? ");
        ftr_text_quoted(out, bytes, size);
        if (!emitter->open[emitter->depth].flow)
            new_line(emitter);
    }
    ftr_text_put(out, ":");
}

void ftr_emit_key(struct ftr_emitter *emitter, const char *key)
{
    ftr_emit_key_text(emitter, key, strlen(key));
}

static void emit_literal(struct ftr_emitter *emitter, const char *start, const char *end)
{
    ftr_emit_scalar(emitter);
    ftr_text_add(emitter->out, start, end ? (size_t)(end - start) : strlen(start));
}

void ftr_emit_null(struct ftr_emitter *emitter)
{
    emit_literal(emitter, "null", NULL);
}

void ftr_emit_bool(struct ftr_emitter *emitter, bool value)
{
    emit_literal(emitter, value ? "true" : "false", NULL);
}

void ftr_emit_int(struct ftr_emitter *emitter, int64_t value)
{
    char digits[FTR_DIGITS_MAX];
    emit_literal(emitter, digits, ftr_digits_int(digits, value));
}

void ftr_emit_uint(struct ftr_emitter *emitter, uint64_t value)
{
    char digits[FTR_DIGITS_MAX];
    emit_literal(emitter, digits, ftr_digits_uint(digits, value));
}

void ftr_text_real(struct ftr_text *out, enum ftr_syntax syntax, double value)
{
    if (!isfinite(value)) {
        const char *yaml = isnan(value) ? ".nan" : value > 0 ? ".inf" : "-.inf";
        ftr_text_put(out, syntax == FTR_JSON ? "null" : yaml);
        return;
    }
    char digits[40];
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, value);
        if (strtod(digits, NULL) == value)
            break;
    }
    /* YAML 1.1 takes a number for a float only if it has a point. */
    size_t mantissa = strcspn(digits, "e");
    ftr_text_add(out, digits, mantissa);
    ftr_text_put(out, strchr(digits, '.') ? "" : ".0");
    ftr_text_put(out, digits + mantissa);
}

void ftr_emit_real(struct ftr_emitter *emitter, double value)
{
    ftr_emit_scalar(emitter);
    ftr_text_real(emitter->out, emitter->syntax, value);
}

void ftr_emit_text(struct ftr_emitter *emitter, const char *bytes, size_t size)
{
    ftr_emit_scalar(emitter);
    ftr_text_quoted(emitter->out, bytes, size);
}

void ftr_emit_string(struct ftr_emitter *emitter, const char *string)
{
    if (string)
        ftr_emit_text(emitter, string, strlen(string));
    else
        ftr_emit_null(emitter);
}

void ftr_emit_name(struct ftr_emitter *emitter, const char *name)
{
    if (!name) {
        ftr_emit_null(emitter);
        return;
    }
    ftr_emit_scalar(emitter);
    ftr_text_name(emitter->out, emitter->syntax, name, strlen(name));
}

void ftr_entry_lines(struct ftr_emitter *emitter, const char *key, const struct ftr_text *lines)
{
    ftr_entry_list(emitter, key);
    for (size_t at = 0; at < lines->size;) {
        const char *end = memchr(lines->data + at, '\n', lines->size - at);
        size_t size = end ? (size_t)(end - lines->data) - at : lines->size - at;
        ftr_emit_text(emitter, lines->data + at, size);
        at += size + 1;
    }
    ftr_emit_end(emitter);
}

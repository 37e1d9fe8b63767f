#include "pack/values.h"

#include "base/settings/options.h"
#include <stdlib.h>

struct walk {
    const struct ftr_copier *copier;
    struct ftr_text *out;
    bool hides_bytes; /* those of a network layer may be addresses */
    char *hint;       /* the last string under "key", which says what the next "value" holds */
};

void ftr_string_copy(const struct ftr_copier *copier, enum ftr_meaning meaning, const char *string,
                     struct ftr_text *out)
{
    const char *copy = ftr_anonymise(copier->anonymiser, meaning, string ? string : "");
    ftr_text_varint(out, strlen(copy));
    ftr_text_put(out, copy);
}

static char *text_of(struct ftr_value value)
{
    return ftr_copy(value.at, (size_t)(value.end - value.at));
}

static void copy_string(struct walk *walk, struct ftr_value value, const char *key, size_t index)
{
    char *text = text_of(value);
    enum ftr_meaning meaning =
        index && strcmp(key, "command") == 0
            ? FTR_MEANS_ARGUMENT
            : ftr_meaning_of(walk->hint && strcmp(key, "value") == 0 ? walk->hint : key);
    ftr_text_varint(walk->out, value.tag);
    ftr_string_copy(walk->copier, meaning, text, walk->out);
    if (strcmp(key, "key") == 0) {
        free(walk->hint);
        walk->hint = text;
    } else {
        free(text);
    }
}

static void copy_contents(struct walk *walk, struct ftr_value container, const char *key);

/* `start` and `end` bound the value's encoding. It is element `index` of what stands under `key`.
 */
// NOLINTNEXTLINE(misc-no-recursion): no deeper than FTR_VALUE_DEPTH
static void copy_value(struct walk *walk, struct ftr_value value, const uint8_t *start,
                       const uint8_t *end, const char *key, size_t index)
{
    if (value.tag == FTR_VALUE_LIST || value.tag == FTR_VALUE_MAP) {
        ftr_text_varint(walk->out, value.tag);
        copy_contents(walk, value, key);
        ftr_text_varint(walk->out, FTR_VALUE_END);
        return;
    }
    if (value.tag == FTR_VALUE_STRING && walk->copier->anonymiser) {
        copy_string(walk, value, key, index);
        return;
    }
    ftr_text_add(walk->out, start, (size_t)(end - start));
    if (value.tag == FTR_VALUE_BYTES && walk->hides_bytes)
        memset(walk->out->data + walk->out->size - (end - value.at), 0, (size_t)(end - value.at));
    if (value.tag == FTR_VALUE_ARRAY && value.type->class == FTR_CLASS_CODE) {
        FTR_EACH (code, value)
            ftr_reader_locate(walk->copier->reader, code.word);
    }
}

// NOLINTNEXTLINE(misc-no-recursion)
static void copy_contents(struct walk *walk, struct ftr_value container, const char *key)
{
    struct ftr_value name, value;
    const uint8_t *start = container.at;
    for (size_t index = 0; ftr_value_next(&container, &name, &value); start = container.at) {
        if (container.tag == FTR_VALUE_LIST) {
            copy_value(walk, value, start, container.at, key, index++);
            continue;
        }
        /* Other keys are fitrace's own, and analyses go by them. */
        char *inner = text_of(name);
        if (name.tag == FTR_VALUE_STRING || ftr_is_word(key, "environment hints info")) {
            ftr_text_varint(walk->out, name.tag);
            ftr_string_copy(walk->copier, FTR_MEANS_IDENTIFIER, inner, walk->out);
        } else {
            ftr_text_add(walk->out, start, (size_t)(name.end - start));
        }
        copy_value(walk, value, name.end, container.at, inner, 0);
        free(inner);
    }
}

static bool copy_next(struct walk *walk, struct ftr_value *list, const char *key)
{
    struct ftr_value value;
    const uint8_t *start = list->at;
    if (!ftr_value_next(list, NULL, &value))
        return false;
    copy_value(walk, value, start, list->at, key, 0);
    return true;
}

void ftr_values_copy(const struct ftr_copier *copier, struct ftr_values_owner owner,
                     const uint8_t *bytes, size_t size, struct ftr_text *out)
{
    const struct ftr_function *function = owner.function;
    if (function && !copier->anonymiser) { /* a call's values hold no backtrace */
        ftr_text_add(out, bytes, size);
        return;
    }
    struct walk walk = {copier, out,
                        .hides_bytes =
                            copier->anonymiser && !(function && ftr_is_of_layer(function, "mpi"))};
    struct ftr_value rest = {.tag = FTR_VALUE_LIST,
                             .at = bytes,
                             .end = bytes + size,
                             .definitions = &copier->reader->definitions};
    for (unsigned i = 0; function && i < function->field_count; i++) {
        const struct ftr_field *field = &function->fields[i];
        if (!field->type && owner.is_exit == (bool)(field->flags & FTR_FIELD_EXIT))
            copy_next(&walk, &rest, field->name);
    }
    if (!function && (!owner.is_event || copy_next(&walk, &rest, ""))) {
        rest.tag = FTR_VALUE_MAP;
        copy_contents(&walk, rest, "");
    }
    free(walk.hint);
}

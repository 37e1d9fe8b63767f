#include "format/schema.h"

#include <string.h>

#define PLAIN(kind, title)                                                                         \
    [FTR_CLASS_##kind] = {.name = (title), .class = FTR_CLASS_##kind, .number = FTR_CLASS_##kind}

struct ftr_type ftr_plain_types[FTR_CLASS_STRUCT] = {
    PLAIN(INT, "int"),           PLAIN(UINT, "uint"),       PLAIN(HEX, "hex"),
    PLAIN(BOOL, "bool"),         PLAIN(REAL, "real"),       PLAIN(FLAGS, "flags"),
    PLAIN(HANDLE, "handle"),     PLAIN(VERSION, "version"), PLAIN(LABEL, "label"),
    PLAIN(SITE, "site"),         PLAIN(CODE, "code"),       PLAIN(TIME, "time"),
    PLAIN(DURATION, "duration"),
};

const char *ftr_constant_name(const struct ftr_type *type, uint64_t word)
{
    for (uint32_t i = 0; i < type->constant_count; i++)
        if (type->constants[i].value == word)
            return type->constants[i].name;
    return NULL;
}

bool ftr_constant_value(const struct ftr_type *type, const char *name, uint64_t *word)
{
    for (uint32_t i = 0; type && i < type->constant_count; i++) {
        if (strcmp(type->constants[i].name, name) == 0) {
            *word = type->constants[i].value;
            return true;
        }
    }
    return false;
}

bool ftr_has_word(const char *words, const char *word)
{
    size_t size = strlen(word);
    for (const char *at = words; at && *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        if (length == size && memcmp(at, word, size) == 0)
            return true;
        at += length;
    }
    return false;
}

bool ftr_has_prefix_of(const char *words, const char *text)
{
    for (const char *at = words; *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        if (strncmp(at, text, length) == 0)
            return true;
        at += length;
    }
    return false;
}

const struct ftr_field *ftr_field_named(const struct ftr_function *function, const char *name)
{
    for (unsigned i = 0; i < function->field_count; i++)
        if (strcmp(function->fields[i].name, name) == 0)
            return &function->fields[i];
    return NULL;
}

const struct ftr_field *ftr_field_used_as(const struct ftr_function *function, const char *use)
{
    for (unsigned i = 0; i < function->field_count; i++)
        if (ftr_has_word(function->fields[i].use, use))
            return &function->fields[i];
    return NULL;
}

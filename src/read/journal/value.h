/* A view of one value of an item. It lasts as long as the item. */
#pragma once

#include "format/layout.h"
#include "format/schema.h"

struct ftr_definitions;

enum {
    FTR_VALUE_DEPTH = 24 /* of lists and maps; a deeper value counts as damaged */
};

struct ftr_value {
    enum ftr_value_tag tag;      /* an absent word is FTR_VALUE_NULL */
    const struct ftr_type *type; /* of a word, a struct, or an array's elements */
    uint64_t word;               /* a word itself; the elements left in an array or a struct */
    const uint8_t *at, *end;     /* a string's bytes, not ended by NUL; a container's contents */
    const struct ftr_definitions *definitions;
};

/* Takes the next element off a list, array, map or struct; false at the end and for anything else.
 * `key` may be NULL; for a map or a struct it receives a string. */
bool ftr_value_next(struct ftr_value *container, struct ftr_value *key, struct ftr_value *element);

/* FTR_EACH(element, value) { ... } */
#define FTR_EACH(element, container)                                                               \
    for (struct ftr_value element##_rest = (container), element;                                   \
         ftr_value_next(&element##_rest, NULL, &(element));)

/* The fast way through an array of words or structs, or one struct: fills one word for each field.
 */
bool ftr_value_next_words(struct ftr_value *array, uint64_t words[FTR_MAX_WORDS]);

struct ftr_value ftr_value_at(struct ftr_value list, size_t index);              /* or null */
struct ftr_value ftr_value_get(struct ftr_value map_or_struct, const char *key); /* or null */
int64_t ftr_value_int(struct ftr_value value, int64_t otherwise);

/* True for a string, name or label with this text, and for a word that is this constant. */
bool ftr_value_is(struct ftr_value value, const char *text);

/* What a journal defines once: types, functions, modules, sites, paths, addresses, labels, lines
 * and facts. Internal to the reader. */
#pragma once

#include "base/table.h"
#include "format/schema.h"
#include "read/file/window.h"
#include "read/symbols/symbols.h"

struct ftr_site_definition {
    const struct ftr_function *function;
    union {
        struct {
            uint64_t caller, outer;
        };
        uint64_t codes[2];
    };
    uint32_t path;      /* its innermost node; 0 if it has none */
    uint32_t addresses; /* where the path's frames lay; 0 if that is not known */
    uint32_t name; /* the number of the first site that differs from it in nothing but addresses */

    /* Made at first use. */
    bool cut;
    uint16_t frame_count;
    const uint64_t *frames;
    char *text;
};

struct ftr_path_node {
    uint64_t code;
    uint32_t parent; /* a lower number than its own; 0 at a root */
};

struct ftr_encoded_addresses {
    size_t size;
    uint8_t bytes[]; /* followed by zeros, which end any number */
};

struct ftr_known_location {
    uint64_t code;
    struct ftr_location location;
    bool tried, tried_symbols, in_journal;
    UT_hash_handle hh;
};

struct ftr_pointers {
    void **all;
    size_t count, capacity;
};

static inline void ftr_pointers_add(struct ftr_pointers *list, void *pointer)
{
    FTR_RESERVE(list->all, list->capacity, list->count + 1);
    list->all[list->count++] = pointer;
}

void ftr_pointers_empty(struct ftr_pointers *list); /* frees each, and keeps the list's room */

struct ftr_definitions {
    struct ftr_window window;
    struct ftr_text pending; /* the start of a definition whose rest is not yet read */
    bool damaged;
    struct ftr_pointers of_kind[FTR_DEFINE_LINES]; /* by number, from the kind's first */
    struct ftr_pointers owned;                     /* blocks that go with the reader */
    struct ftr_path_node *nodes;                   /* by number, from 1 */
    size_t node_count, node_capacity;
    struct ftr_pointers addresses; /* by number, from 1: a struct ftr_encoded_addresses */
    struct ftr_known_location *locations;
    struct ftr_text facts; /* the keys and values of all records of facts */
    uint64_t fact_records;
};

/* Reads what has been added. */
void ftr_definitions_update(struct ftr_definitions *definitions);
void ftr_definitions_free(struct ftr_definitions *definitions);

/* The definition with this number, or NULL. */
FTR_INLINE void *ftr_definitions_get(const struct ftr_definitions *definitions,
                                     enum ftr_definition kind, uint64_t number)
{
    const struct ftr_pointers *list = &definitions->of_kind[kind];
    if (kind == FTR_DEFINE_TYPE && number < FTR_FIRST_TYPE)
        return number && number < FTR_CLASS_STRUCT ? &ftr_plain_types[number] : NULL;
    number -= kind == FTR_DEFINE_TYPE ? FTR_FIRST_TYPE : 1;
    return number < list->count ? list->all[number] : NULL;
}

/* Never NULL; its lines are empty unless the journal holds them. */
struct ftr_known_location *ftr_definitions_location(struct ftr_definitions *definitions,
                                                    uint64_t code);

/* Adds the body of an FTR_DEFINE_LINES, or nothing if the location has neither line nor name. */
void ftr_location_encode(struct ftr_text *out, const struct ftr_known_location *known);

/* Takes in such bodies, one after another, from outside the journal. */
void ftr_definitions_add_lines(struct ftr_definitions *definitions, const uint8_t *at,
                               const uint8_t *end);

/* Returns the block, which is now freed with the definitions. */
void *ftr_definitions_own(struct ftr_definitions *definitions, void *block);

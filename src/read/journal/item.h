/* One call or event, as the reader gives it. */
#pragma once

#include "read/journal/value.h"

/* One half of a call: what was captured before it, or after. */
struct ftr_phase {
    const uint64_t *words;
    const uint8_t *values;
    size_t values_size;
};

struct ftr_item {
    struct ftr_reader *reader;
    int64_t t;     /* nanoseconds since the process's start; a call's entry */
    int64_t order; /* when it was recorded, on the same scale; items come sorted by this */
    int thread;    /* -1 for fitrace's own */

    const char *event;     /* NULL for a call */
    struct ftr_value body; /* an event's map */
    bool restated;

    const struct ftr_function *function; /* NULL for an event; lasts as long as the reader */
    uint32_t site;
    uint64_t id, in; /* `in` is 0 at the top level */
    int64_t dur;     /* of an unfinished call: until the process was last seen alive */
    uint64_t repeat; /* 1 unless folded */
    int64_t span;    /* from the first entry to the last return; equals dur unless folded */
    bool fruitless, unfinished;
    bool values_lost; /* its arrays and strings were too large, or in a dropped chunk */
    struct ftr_phase entry, exit;
};

/* A word field of the item's function; FTR_ABSENT if it has no value or `field` is NULL. */
FTR_INLINE uint64_t ftr_item_word(const struct ftr_item *item, const struct ftr_field *field)
{
    if (!field || !field->type)
        return FTR_ABSENT;
    if (field->flags & FTR_FIELD_EXIT)
        return item->unfinished ? FTR_ABSENT : item->exit.words[field->index];
    return item->entry.words[field->index];
}

/* Any field of the item's function, word or not; null if `field` is NULL. */
struct ftr_value ftr_item_value(const struct ftr_item *item, const struct ftr_field *field);

bool ftr_item_is_event(const struct ftr_item *item, const char *name);

/* A copy that lasts until free(), or until its reader is closed. */
struct ftr_item *ftr_item_copy(const struct ftr_item *item);

/* A function's first role names its layer: "mpi", "fabric" or any other. */
bool ftr_is_of_layer(const struct ftr_function *function, const char *layer);

/* One process and its counterpart in the other run. */
#pragma once

#include "analyse/diff/diff.h"
#include "analyse/fabric/negotiated.h"

struct ftr_side {
    struct ftr_reader *reader;
    struct ftr_negotiated negotiated;
    bool has_gap;
    bool has_race; /* before it departed, it asked for any source or any request */
};

struct ftr_pair {
    struct ftr_side sides[2];
    struct ftr_difference *found; /* an array; `key`, `world` and `ranks` are not set yet */
    size_t count, capacity;
};

/* Copies the strings. The result lasts until the next one is added. */
struct ftr_difference *ftr_pair_add(struct ftr_pair *pair, enum ftr_difference_kind kind,
                                    const char *name, const char *one, const char *other);

/* Reads both sides to the end, and fills in what else they hold. */
void ftr_compare_calls(struct ftr_pair *pair);
void ftr_compare_setup(struct ftr_pair *pair); /* after that */

/* The first argument in which two calls differ, "function", or NULL if they are alike. */
const char *ftr_call_difference(const struct ftr_item *one, const struct ftr_item *other);

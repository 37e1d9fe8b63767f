/* Picks out of one process's items the fi_info structs with which it opened libfabric objects. */
#pragma once

#include "base/intmap.h"
#include "read/journal/reader.h"

enum {
    FTR_MOST_NEGOTIATED = 8
};

/* A zeroed struct is an empty one. It must be freed before the items' reader is closed. */
struct ftr_negotiated {
    struct {
        const char *opener;          /* the first function to use it, such as fi_domain */
        const struct ftr_item *info; /* an `attr` event */
    } uses[FTR_MOST_NEGOTIATED];
    size_t count;
    struct ftr_intmap offers;
};

void ftr_negotiated_add(struct ftr_negotiated *negotiated, const struct ftr_item *item);
void ftr_negotiated_free(struct ftr_negotiated *negotiated);

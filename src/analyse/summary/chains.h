/* Call paths as people read them: the call, the library's function that led to it, and the user's
 * frames. Paths that read the same are one chain. */
#pragma once

#include "analyse/replay/catalog.h"

struct ftr_chain {
    char *links;      /* a line for each, innermost first. They are safe for a terminal */
    bool has_callers; /* it has more than one of the user's frames */
    struct ftr_sums sums;
    UT_hash_handle hh;
};

/* A table with the longest time first. */
struct ftr_chain *ftr_chains_of(const struct ftr_catalog *catalog);
void ftr_chains_free(struct ftr_chain *chains);

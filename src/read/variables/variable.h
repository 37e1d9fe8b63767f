/* A variable of the traced program, and where it lay. */
#pragma once

#include "read/variables/type.h"

/* It lasts as long as the process. Its strings are the program's text. */
struct ftr_declaration {
    const char *name;
    const char *function, *file; /* NULL for a global; NULL if unknown */
    unsigned line;
    const struct ftr_variable_type *type;
    bool is_fortran;
    /* The function was inlined and has no request of its own, so leaving it can be seen. */
    bool is_inlined;
};

struct ftr_variable {
    const struct ftr_declaration *declared;
    uint64_t start;
    uint64_t limit; /* its end; or that of its common block, or of what is equivalenced to it */
};

enum {
    FTR_MAX_VARIABLES = 16
};

/* Several variables may lie at one address. The compiler may merge the calls of scopes that share
 * memory, so the first, which is in scope, need not be the one that is meant. */
struct ftr_variables {
    struct ftr_variable all[FTR_MAX_VARIABLES];
    size_t count;
    size_t frame;       /* the one that holds them; for static ones, the number of frames */
    uint64_t low, high; /* if there is none: a range around the address that has none either */
};

/* The kinds of finding, as the manual lists them. */
#pragma once

#include <stddef.h>

struct ftr_kind {
    const char *name;
    const char *finds; /* one sentence, with no full stop */
};

extern const struct ftr_kind ftr_kinds[];
extern const size_t ftr_kind_count;

const struct ftr_kind *ftr_kind_named(const char *name); /* NULL if there is none */

/* The interface between a layer's module and its stubs, which libfitrace.so exports in place of
 * the library's functions. */
#pragma once

#include "core/caller.h"

typedef void (*ftr_any_function)(void);

/* What the wrapper of an exported function gets before the function's own arguments. */
struct ftr_target {
    ftr_any_function real;
    unsigned version; /* the last number of the symbol version that was called, or 0 */
    struct ftr_caller caller;
};

/* A module exports an array of these as `ftr_wrappers`, ended by a NULL name. */
struct ftr_wrapper {
    const char *name;
    ftr_any_function wrapper;
};

/* The library's own function under a dlopen handle, never a stub. `version` may be NULL. */
FTR_EXPORT void *ftr_real_symbol(void *library, const char *name, const char *version);

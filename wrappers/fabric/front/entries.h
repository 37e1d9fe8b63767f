/* libfabric's exported functions, as libfitrace.so and the fabric module share them. */
#pragma once

#include "base/compiler.h"
#include <stdbool.h>

/* Where a wrapper was called from. Each member is read in the wrapper's own frame. */
struct ftr_caller {
    const void *address;
    void *const *frame; /* the caller's frame pointer, if it keeps one */
    const void *stack;
};

#define FTR_CALLER()                                                                               \
    ((struct ftr_caller){__builtin_return_address(0), *(void **)__builtin_frame_address(0),        \
                         __builtin_dwarf_cfa()})

typedef void (*ftr_any_function)(void);

/* What the module's wrapper of an exported function gets before the function's own arguments. */
struct ftr_via {
    ftr_any_function real;
    unsigned abi; /* N of the symbol version FABRIC_1.N, which fixes the size of an fi_info */
    struct ftr_caller caller;
};

/* The module exports an array of these, `ftr_fabric_exports`, ended by a NULL name. */
struct ftr_fabric_export {
    const char *name;
    ftr_any_function wrapper;
};

/* One function at one symbol version. */
struct ftr_fabric_entry {
    const char *name, *version;
    unsigned abi;
    ftr_any_function stub;
    void *_Atomic real;
    _Atomic bool unversioned;           /* the library has `real` under no version, or another */
    _Atomic unsigned long long unloads; /* of any library, when `real` was last checked */
    _Atomic ftr_any_function wrapper;
};

extern struct ftr_fabric_entry *const ftr_fabric_entries[]; /* ended by NULL */

/* Fills `real` and `abi`, and returns the module's wrapper, or NULL if the call is not traced.
 * `real` is NULL if the process has no libfabric. */
ftr_any_function ftr_fabric_route(struct ftr_fabric_entry *entry, struct ftr_via *via);

/* The entry's stub if it can stand for `real`, which a program got from dlsym; else `real`. */
void *ftr_fabric_substitute(const char *name, const char *version, void *real);

/* The real function in the library that a dlopen handle names; `version` may be NULL. */
FTR_EXPORT void *ftr_fabric_symbol(void *library, const char *name, const char *version);

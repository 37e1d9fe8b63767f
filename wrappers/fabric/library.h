/* The libfabric that this process uses, and what `start` says of it. */
#pragma once

#include "fabric/types.h"
#include <limits.h>

/* Set by ftr_library_identify(). */
extern FTR_LOCAL struct ftr_library {
    _Atomic unsigned abi; /* of the fi_info structs that libfabric itself allocates */
    _Atomic uint32_t version;
    char path[PATH_MAX];
} ftr_library;

/* Finds the library that holds the target's real function. True only for the call that did so. */
bool ftr_library_identify(struct ftr_thread *thread, const struct ftr_target *target);

/* The real function at the symbol version FABRIC_1.<abi> under a dlopen handle, or NULL. */
void *ftr_library_function(void *library, const char *name, unsigned abi);

/* For a call that libfabric makes to one of its own exports. If no call of the program came before
 * it, the program's calls are bypassing fitrace, and this says so. */
void ftr_library_called_itself(struct ftr_thread *thread);

/* These add to the lists in `start`. */
void ftr_fact_provider(struct ftr_thread *thread, const char *name);
void ftr_fact_address(struct ftr_thread *thread, const char *address);

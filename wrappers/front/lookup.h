/* Finds the definitions that fitrace's own hide, also in a library that was loaded locally.
 * Lookups wait for the loader's lock, so the caller must hold no lock of fitrace's. */
#pragma once

#include <stdbool.h>

/* Changes whenever an object is loaded. */
unsigned long long ftr_lookup_load_count(void);

/* A scope in which `name` has a definition besides fitrace's, or NULL. It stays loaded. Unless
 * `caller` is NULL, the definition is the one that the code at that address was linked with. */
void *ftr_lookup_scope(const char *name, const void *caller);

/* The definition that a call from that scope would reach without fitrace, or NULL. */
void *ftr_lookup_next(void *scope, const char *name);

/* True while this thread is inside one of the lookups above. */
bool ftr_lookup_in_progress(void);

/* Finds the definitions that fitrace's own hide, also in a library that was loaded locally. */
#pragma once

#include <stdbool.h>

/* Changes whenever an object is loaded. */
unsigned long long ftr_lookup_load_count(void);

/* True if `name` has a definition besides fitrace's. If only a local scope has one, later lookups
 * search that scope too, and it stays loaded. One thread at a time. */
bool ftr_lookup_adopt(const char *name);

/* The definition that a call would reach without fitrace, or NULL. */
void *ftr_lookup_next(const char *name);

/* A symbol that fitrace does not define, as the program sees it: a variable's copy in the
 * executable comes before the library's. */
void *ftr_lookup_symbol(const char *name);

/* True while this thread is inside one of the lookups above. */
bool ftr_lookup_in_progress(void);

/* How far a typed name is from a real one. */
#pragma once

#include <stddef.h>

/* The first of the names that the fewest edits turn `typed` into, or NULL if each takes more than
 * `most_typos`. Case is ignored, and a swap of neighbours is one edit. */
const char *ftr_nearest_name(const char *typed, const char *const *names, size_t count,
                             size_t most_typos);

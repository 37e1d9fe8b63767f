/* Finds files by a pattern, and matches their names. */
#pragma once

#include <glob.h>
#include <stdbool.h>
#include <stddef.h>

/* The matches of the first `size` bytes of `folder`, taken literally, followed by `pattern`, which
 * may use braces. `flags` are glob()'s. The caller frees the result with globfree(). */
glob_t ftr_find_below(const char *folder, size_t size, const char *pattern, int flags);

bool ftr_matches_any(const char *name, const char *const *patterns); /* globs, ended by NULL */
bool ftr_ends_with(const char *text, const char *ending);

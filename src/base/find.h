/* Finds files below a folder whose own name may hold any character. */
#pragma once

#include <glob.h>
#include <stddef.h>

/* The matches of the first `size` bytes of `folder`, taken literally, followed by `pattern`, which
 * may use braces. `flags` are glob()'s. The caller frees the result with globfree(). */
glob_t ftr_find_below(const char *folder, size_t size, const char *pattern, int flags);

/* Reads the full symbol tables of loaded files from disk, to find what those files do not export.
 * A stripped file has no such table. */
#pragma once

#include "base/compiler.h"
#include <stddef.h>
#include <stdint.h>

/* Looks for the first loaded file that defines `names[0]` as a variable of `size` bytes, and sets
 * `addresses` to that file's variables of these names and that size. A missing one gets NULL. */
void ftr_find_variables(const char *const *names, const void **addresses, size_t count,
                        size_t size);

/* The name of the executable's function that holds this link-time address, or NULL. */
FTR_EXPORT const char *ftr_executable_function_at(uintptr_t address);

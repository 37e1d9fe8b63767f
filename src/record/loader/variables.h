/* Finds variables that are linked into the program or a library without being exported. */
#pragma once

#include <stddef.h>

/* Sets `addresses` from the symbol table of the first loaded file that defines the first of the
 * names as a variable of `size` bytes. A name that it lacks gets NULL. Reads the files. */
void ftr_find_variables(const char *const *names, const void **addresses, size_t count,
                        size_t size);

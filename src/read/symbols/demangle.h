/* Turns the names that compilers give to functions back into those of the source. */
#pragma once

/* Knows C++, gfortran's modules and Cython, and drops the endings of GCC's copies of a function,
 * such as ".isra.0". Any other name is copied. For free(). Not thread-safe. */
char *ftr_demangle(const char *symbol);

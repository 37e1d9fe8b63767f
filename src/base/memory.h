/* Heap memory for code off the hot path. These never return NULL. */
#pragma once

#include "base/compiler.h"
#include <stdarg.h>
#include <stddef.h>

/* Called when memory runs out; must not return. The default prints a line and exits with 2, so code
 * that runs inside a traced process replaces it. */
extern void (*ftr_out_of_memory)(void);

void *ftr_alloc(size_t count, size_t size); /* zeroed */
void *ftr_resize(void *block, size_t count, size_t size);
void *ftr_copy(const void *bytes, size_t size); /* with a NUL after them */
char *ftr_strdup(const char *string);
char *ftr_format(const char *format, ...) FTR_PRINTF(1, 2);
char *ftr_vformat(const char *format, va_list arguments) FTR_PRINTF(1, 0);

/* Makes room for `needed` elements in a growing array. New elements are zeroed. */
#define FTR_RESERVE(array, capacity, needed)                                                       \
    do {                                                                                           \
        if (FTR_UNLIKELY((size_t)(needed) > (capacity)))                                           \
            (array) = ftr_grow((array), &(capacity), (needed), sizeof(__typeof__(*(array))));      \
    } while (0)
void *ftr_grow(void *array, size_t *capacity, size_t needed, size_t size);

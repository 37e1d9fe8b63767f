#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void give_up(void)
{
    fputs("fitrace: out of memory\n", stderr);
    exit(2);
}

void (*ftr_out_of_memory)(void) = give_up;

static void *checked(void *block)
{
    if (block)
        return block;
    ftr_out_of_memory();
    __builtin_unreachable();
}

void *ftr_alloc(size_t count, size_t size)
{
    return checked(calloc(count ? count : 1, size ? size : 1));
}

void *ftr_resize(void *block, size_t count, size_t size)
{
    return checked(reallocarray(block, count ? count : 1, size ? size : 1));
}

void *ftr_copy(const void *bytes, size_t size)
{
    char *copy = checked(malloc(size + 1));
    if (size)
        memcpy(copy, bytes, size);
    copy[size] = '\0';
    return copy;
}

char *ftr_strdup(const char *string)
{
    return checked(strdup(string));
}

char *ftr_vformat(const char *format, va_list arguments)
{
    char *string;
    return checked(vasprintf(&string, format, arguments) < 0 ? NULL : string);
}

char *ftr_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *string = ftr_vformat(format, arguments);
    va_end(arguments);
    return string;
}

void *ftr_grow(void *array, size_t *capacity, size_t needed, size_t size)
{
    size_t larger = needed > 2 * *capacity ? needed : 2 * *capacity;
    char *grown = ftr_resize(array, larger, size);
    memset(grown + *capacity * size, 0, (larger - *capacity) * size);
    *capacity = larger;
    return grown;
}

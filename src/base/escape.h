/* How one character of a traced program's text is shown. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    FTR_ESCAPE_ROOM = 8
};

/* Writes the first character of `bytes` to `shown` as a string, and returns how many bytes it had.
 * Control characters, bidirectional overrides and bytes that are not UTF-8 are escaped; if
 * `quoted`, so are quotes and backslashes. Allocates nothing. */
size_t ftr_escape_character(char shown[FTR_ESCAPE_ROOM], const char *bytes, size_t size,
                            bool quoted);

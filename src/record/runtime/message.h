/* Lines that a traced process prints. */
#pragma once

#include "base/compiler.h"
#include <stdbool.h>
#include <stddef.h>

/* Writes "[fitrace rank N] ", the text and a newline to stderr in one write. Keeps errno, raises no
 * SIGPIPE, and makes control characters harmless. */
FTR_EXPORT void ftr_print_message(const char *format, ...) FTR_PRINTF(1, 2);

/* One write() that raises neither SIGPIPE nor SIGXFSZ. Safe in a signal handler. */
FTR_EXPORT bool ftr_write_quietly(int descriptor, const void *bytes, size_t size);

/* Lines that a traced process prints. */
#pragma once

#include "base/compiler.h"

/* Writes "[fitrace rank N] ", the text and a newline to stderr in one write. Keeps errno, raises no
 * SIGPIPE, and makes control characters harmless. */
FTR_EXPORT void ftr_say(const char *format, ...) FTR_PRINTF(1, 2);

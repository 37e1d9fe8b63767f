/* Short names for source files, which tell apart those with one base name. */
#pragma once

#include "read/symbols/symbols.h"

/* "util.c", or as much of the path as sets it apart from every other that this process has asked
 * about, such as "io/util.c". So ask about all files once before using a name. The result lasts as
 * long as the process. Thread-safe. */
const char *ftr_file_name(const char *path);

/* "util.c:12", or the module and offset if `line` is NULL, as in `at`. The caller frees it. */
char *ftr_position_name(const struct ftr_location *location, const struct ftr_line *line);

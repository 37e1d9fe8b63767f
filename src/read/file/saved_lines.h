/* A live process stores its resolved lines in its journal. What only becomes known once it has
 * crashed or been killed goes into a file beside it, so that it too outlasts the binary. */
#pragma once

#include "read/journal/reader.h"

#define FTR_LINES_SUFFIX ".lines"

/* Resolves the journal's sites and its last backtraces, and saves the lines that it lacks. */
void ftr_lines_save(const char *journal_path);

/* For a reader that has just been opened. A missing or foreign file is passed over. */
void ftr_lines_load(struct ftr_reader *reader);

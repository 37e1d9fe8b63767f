/* A live process stores its resolved lines in its journal. Those that are resolved only after it
 * has crashed or been killed go into a file beside the journal, so that they too outlast the
 * binary. */
#pragma once

#include "read/file/definitions.h"

/* The file begins with the header's `first`, which identifies the process. */
#define FTR_LINES_SUFFIX ".lines"

/* Saves the resolved lines that the journal lacks, if there are any. */
void ftr_lines_save(const struct ftr_definitions *definitions);

/* Adds the saved lines to the definitions. A missing file, or another process's, is ignored. */
void ftr_lines_load(struct ftr_definitions *definitions);

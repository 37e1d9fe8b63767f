/* Temporary files that have no name, so that nothing is left however the process ends. */
#pragma once

#include "base/text.h"

/* Returns a descriptor, or -1 with errno. */
int ftr_scratch_file(void);

/* Says that such a file could not be made or written, and what to do. */
void ftr_scratch_file_explain(int error, struct ftr_text *problem);

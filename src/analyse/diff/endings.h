/* How each process of a run ended, as `fitrace diagnose` sees it. */
#pragma once

#include "read/run/run.h"

/* A phrase for each process, by its index; NULL for one that cannot be read. The caller frees the
 * phrases and the array. */
char **ftr_describe_endings(const struct ftr_run *run);

/* Finds waits for a partner that was working outside MPI. Most libraries move data only while both
 * sides are inside a call, so it is not enough that the partner has posted its part. */
#pragma once

#include "analyse/summary/summary.h"

/* Adds an observer, which frees itself when the replay ends. */
void ftr_late_returns_observe(struct ftr_summary *summary, struct ftr_replay *replay);

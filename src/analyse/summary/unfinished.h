/* The waits in which a hung, killed or running job's trace ends: calls that never returned, and
 * polls that never succeeded. They are added to the summary when the replay ends. */
#pragma once

#include "analyse/summary/summary.h"

/* Adds an observer, which frees itself when the replay ends. */
void ftr_unfinished_observe(struct ftr_summary *summary, struct ftr_replay *replay);

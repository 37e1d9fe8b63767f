/* The waits in which a hung, killed or running job's trace ends: calls that never returned, and
 * polls that never succeeded. They are added to the summary when the replay ends. */
#pragma once

#include "analyse/summary/summary.h"

struct ftr_unfinished *ftr_unfinished_new(struct ftr_summary *summary, struct ftr_replay *replay);
void ftr_unfinished_free(struct ftr_unfinished *unfinished);

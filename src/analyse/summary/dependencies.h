/* Tells the critical path which operations of other ranks each operation had to wait for. */
#pragma once

#include "analyse/summary/summary.h"

/* Adds an observer, which frees itself when the replay ends. */
void ftr_dependencies_observe(struct ftr_summary *summary, struct ftr_replay *replay);

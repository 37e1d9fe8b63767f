/* Finds where the time of one process differs from that of its counterpart. */
#pragma once

#include "analyse/diff/pair.h"

/* Sets the pair's `changes` and its sides' totals, from timings that are complete. */
void ftr_compare_times(struct ftr_pair *pair);

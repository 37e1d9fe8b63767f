/* Joins the changes in time of all processes, and puts them in words. */
#pragma once

#include "analyse/diff/pair.h"

/* Fills the diff's `time_changes` and adds its notes, with at most `most` lines on paths. `pairs`
 * goes by the processes of the run, and loses its changes. */
void ftr_note_times(struct ftr_diff *diff, struct ftr_pair *pairs, const struct ftr_run *run,
                    size_t most);

void ftr_time_change_free(struct ftr_time_change *change);

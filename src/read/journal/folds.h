/* Completes held polls from the cells that count their repeats. */
#pragma once

#include "read/journal/state.h"

/* Queues the held calls with their repeats, for `to` to give. If the stream ends here, a repeat
 * that is under way follows as an unfinished call. */
void ftr_folds_release(struct ftr_decoder *decoder, struct ftr_decoder *to, bool at_end);

/* Reads the cells again, since a running process steps them in place. */
void ftr_folds_read_cells(struct ftr_decoder *decoder);

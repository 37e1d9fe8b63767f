/* Finds a journal's streams, one for each thread, and merges their items. When all have ended, it
 * adds the unfinished calls, the losses and the `end` event. */
#pragma once

#include "read/journal/state.h"

/* Adds a decoder for each stream that has none yet. */
void ftr_streams_find(struct ftr_reader *reader);

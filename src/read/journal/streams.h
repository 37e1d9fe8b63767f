/* Finds a journal's streams, one for each thread, and merges their items. When all have ended, it
 * adds the unfinished calls, the losses and the `end` event. */
#pragma once

#include "read/journal/state.h"

/* Adds a decoder for each stream that has none yet. */
void ftr_streams_find(struct ftr_reader *reader);

struct ftr_placed_chunk {
    struct ftr_chunk head;
    uint32_t slot;
};

/* Adds a decoder that begins with `first`. If that is NULL, it reports the stream's first chunks as
 * missing and begins with the oldest that is left. */
void ftr_stream_add(struct ftr_reader *reader, const struct ftr_placed_chunk *first,
                    const struct ftr_chunk *newest);

/* Decodes the records of one stream. A record is checked against the window's end before it changes
 * anything that an item shows. */
#pragma once

#include "read/journal/state.h"

struct ftr_decoder *ftr_decoder_new(struct ftr_reader *reader, uint32_t stream);
void ftr_decoder_free(struct ftr_decoder *decoder);

/* Sets `item` and `ready`, unless the stream has nothing more for now. */
void ftr_decoder_next(struct ftr_decoder *decoder);

/* Takes the innermost open call off the stack, as an unfinished item with no duration yet. */
struct ftr_item ftr_decoder_take_open(struct ftr_decoder *decoder);

/* Takes a stream from one chunk to the next, and reports what is missing between them. */
#pragma once

#include "read/journal/state.h"

/* Gets more bytes or queues an item. False if the stream has nothing more for now. */
bool ftr_chunks_read_on(struct ftr_decoder *decoder);

/* Resets the decoder for the chunk that its window has just entered. */
void ftr_chunks_begin(struct ftr_decoder *decoder);

/* Queues a `dropped` event. The reader then gives the events of the next checkpoint too. */
void ftr_chunks_report_loss(struct ftr_decoder *decoder, const char *reason, uint64_t calls,
                            const char *message);

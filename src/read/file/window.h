/* Walks through the chunks of one stream, a few kilobytes at a time. Internal to the reader. */
#pragma once

#include "read/file/source.h"

/* Decoding may run this far past the end of the bytes, which is checked afterwards. */
enum {
    FTR_WINDOW_SLACK = FTR_RECORD_MAX
};

struct ftr_window {
    struct ftr_source *source;
    uint32_t stream, slot;
    struct ftr_chunk head;   /* sequence 0 before the first chunk */
    const uint8_t *at, *end; /* what is read and not yet decoded */
    uint32_t end_offset;     /* of `end` in the chunk */
    uint64_t fills;          /* counts the reads, so that stale bytes can be told */
    bool damaged;            /* the rest of this chunk cannot be used */
    bool recycled;           /* because the writer took the slot meanwhile */
    uint8_t *buffer;
    size_t capacity;
};

/* Reads on in the current chunk, keeping what is not yet decoded. True if bytes were added. With
 * `growing`, also takes what was written since the head was read. */
bool ftr_window_fill(struct ftr_window *window, bool growing);

/* Moves to the stream's chunk in that slot, if it is a later one. */
bool ftr_window_enter(struct ftr_window *window, uint32_t slot);

/* Moves to the stream's next chunk that still exists. */
bool ftr_window_advance(struct ftr_window *window);

static inline bool ftr_window_has_unread(const struct ftr_window *window)
{
    return !window->damaged && window->end_offset < window->head.used;
}

/* Where a byte of the window lies in its chunk. */
static inline uint32_t ftr_window_offset(const struct ftr_window *window, const uint8_t *at)
{
    return window->end_offset - (uint32_t)(window->end - at);
}

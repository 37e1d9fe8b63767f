/* Where a journal's bytes come from. Internal to the reader. */
#pragma once

#include "base/text.h"
#include "format/layout.h"
#include <stdbool.h>

struct ftr_source {
    char *path;
    int (*descriptor)(void); /* if set, used instead of the path and never closed */
    struct ftr_header header;
    int64_t beat_read_ns; /* when the header's heartbeat was first read, by ftr_source_now_ns() */
    bool
        was_open; /* the process had not ended when the journal was opened, so bytes may be stale */
};

/* Reads and checks the header. On failure adds why to `problem`. */
bool ftr_source_open(struct ftr_source *source, struct ftr_text *problem);
void ftr_source_refresh(struct ftr_source *source);
void ftr_source_follow_rename(struct ftr_source *source); /* corrects `path` */

int64_t ftr_source_now_ns(void); /* on the monotonic clock */

/* Returns how many bytes there were. */
size_t ftr_source_read(struct ftr_source *source, void *bytes, size_t size, uint64_t offset);

/* Reads the heads of all slots; those that hold no chunk get sequence 0. */
struct ftr_chunk *ftr_source_read_heads(struct ftr_source *source, uint32_t *count);
bool ftr_source_read_head(struct ftr_source *source, uint32_t slot, struct ftr_chunk *head);

static inline uint64_t ftr_source_offset(const struct ftr_source *source, uint32_t slot)
{
    return source->header.header_size + (uint64_t)slot * source->header.chunk_size;
}

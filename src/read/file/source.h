/* Where a journal's bytes come from. Internal to the reader. */
#pragma once

#include "base/text.h"
#include "format/layout.h"
#include <stdbool.h>

enum {
    FTR_PACKED_CHUNK_MAX = 8 * FTR_CHUNK_MAX /* a chunk may grow when its strings are replaced */
};

struct ftr_source {
    char *path;
    int (*descriptor)(void);              /* if set, used instead of the path and never closed */
    const struct ftr_packed_file *packed; /* set on opening, if the path is in a pack */
    struct ftr_header header;
    int64_t beat_read_ns; /* when the header's heartbeat was first read, on CLOCK_MONOTONIC */
    bool was_open;        /* the process ran when the journal was opened, so bytes may be stale */
};

/* Reads and checks the header. On failure adds why to `problem`, which may be NULL. */
bool ftr_source_open(struct ftr_source *source, struct ftr_text *problem);
void ftr_source_refresh(struct ftr_source *source);
void ftr_source_follow_rename(struct ftr_source *source); /* corrects `path` */

/* Returns how many bytes there were. */
size_t ftr_source_read(struct ftr_source *source, void *bytes, size_t size, uint64_t offset);

/* Reads the heads of all slots; those that hold no chunk get sequence 0. */
struct ftr_chunk *ftr_source_read_heads(struct ftr_source *source, uint32_t *count);
bool ftr_source_read_head(struct ftr_source *source, uint32_t slot, struct ftr_chunk *head);

static inline uint64_t ftr_source_offset(const struct ftr_source *source, uint32_t slot)
{
    return source->header.header_size + (uint64_t)slot * source->header.chunk_size;
}

/* The path of the process's file with another suffix. The caller frees it. */
char *ftr_path_beside(const char *journal_path, const char *suffix);

/* Ticks as nanoseconds. The result is never negative, and is capped at 18 years so that sums of a
 * damaged journal's times cannot overflow. */
FTR_INLINE int64_t ftr_duration_of(const struct ftr_header *header, uint64_t ticks)
{
    const int64_t most = INT64_C(1) << 59;
    __uint128_t ns = (__uint128_t)ticks * header->tick_ns >> 32;
    return (int64_t)ticks < 0 ? 0 : ns < (__uint128_t)most ? (int64_t)ns : most;
}

FTR_INLINE int64_t ftr_time_of(const struct ftr_header *header, uint64_t ticks)
{
    return ftr_duration_of(header, ticks - header->first.ticks);
}

/* How much faster the wall clock ran than the trace's, as a fraction. */
double ftr_drift_of(const struct ftr_header *header);

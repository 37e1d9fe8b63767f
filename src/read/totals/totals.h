/* What one process's calls add up to, up to some moment. A process whose journal is about to drop
 * calls keeps these in a file beside it. */
#pragma once

#include "base/intmap.h"
#include "read/journal/reader.h"

#define FTR_TOTALS_SUFFIX ".totals"
#define FTR_DRAFT_SUFFIX ".draft" /* of the next totals, while they are being written */

struct ftr_site_total {
    uint64_t count, bytes, time;
    uint64_t outer_time; /* of the calls that were not nested in another */
};

struct ftr_message_total {
    uint64_t count, bytes;
};

struct ftr_peer_total {
    int rank; /* in the process's own world */
    struct ftr_message_total sent;
};

enum {
    FTR_SIZE_CLASSES = 64
};

/* A zeroed one is empty. */
struct ftr_totals {
    int64_t until;  /* the calls whose `order` is lower are counted */
    uint64_t calls; /* how many that were */
    bool has_gaps;  /* some before then are not */
    uint64_t received_bytes;
    struct ftr_site_total *sites; /* by their number in the journal */
    size_t site_capacity;
    struct ftr_intmap peers;                          /* by rank */
    struct ftr_message_total sizes[FTR_SIZE_CLASSES]; /* class n: sends of up to 2^n bytes */
};

FTR_INLINE int ftr_size_class(uint64_t bytes)
{
    return bytes > 1 ? 64 - __builtin_clzll(bytes - 1) : 0;
}

FTR_INLINE struct ftr_site_total *ftr_site_total(struct ftr_totals *totals, size_t site)
{
    FTR_RESERVE(totals->sites, totals->site_capacity, site + 1);
    return &totals->sites[site];
}

struct ftr_message_total *ftr_peer_total(struct ftr_totals *totals, int rank);

/* Adds the contents of the file. */
void ftr_totals_encode(const struct ftr_totals *totals, const struct ftr_reader *reader,
                       struct ftr_text *out);

/* Empty unless the reader's journal has wrapped, and a sound file of its process lies beside it. */
struct ftr_totals ftr_totals_load(struct ftr_reader *reader);
void ftr_totals_free(struct ftr_totals *totals);

/* The bytes of the file, unchecked; none if there is no such file. */
struct ftr_text ftr_totals_file(const struct ftr_reader *reader);

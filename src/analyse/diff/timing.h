/* The time that one process spent in and before the calls of each of its sites. */
#pragma once

#include "read/journal/reader.h"

enum ftr_spent {
    FTR_BEFORE_CALL, /* the first thread's own work, since the call before */
    FTR_IN_CALL,
    FTR_SPENT_KINDS,
};

struct ftr_site_timing {
    uint64_t count;
    int64_t times[FTR_SPENT_KINDS]; /* polls that overlap may make the first a little negative */
};

/* A zeroed struct is an empty one. Calls that are nested in others are left out. */
struct ftr_timing {
    struct ftr_site_timing *sites; /* by number */
    size_t capacity;
    int64_t last_return;
};

void ftr_timing_add(struct ftr_timing *timing, const struct ftr_item *call);
void ftr_timing_free(struct ftr_timing *timing);

/* The time from the process's start to its last sign of life, and the part after its last call. */
int64_t ftr_timing_total(const struct ftr_timing *timing, const struct ftr_reader *reader);
int64_t ftr_timing_tail(const struct ftr_timing *timing, const struct ftr_reader *reader);

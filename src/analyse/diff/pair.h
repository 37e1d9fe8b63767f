/* One process and its counterpart in the other run. */
#pragma once

#include "analyse/diff/diff.h"
#include "analyse/fabric/negotiated.h"

struct ftr_diff_side {
    struct ftr_reader *reader;
    struct ftr_negotiated negotiated;
    struct ftr_timing timing;
    int64_t total, outside; /* all its time, and the part that its first thread spent in no call */
    bool has_gap;           /* calls were dropped, or the journal cannot be read */
    bool has_race;          /* before its calls differed, it asked for any source or any request */
};

struct ftr_pair {
    const struct ftr_run_process *other; /* NULL if the process has no counterpart */
    struct ftr_diff_side sides[2];
    struct ftr_difference *found; /* an array; `key`, `world` and `ranks` are not set yet */
    size_t count, capacity;
    struct ftr_time_change
        *changes; /* an array; only `path`, `spent`, `times` and `counts` are set */
    size_t change_count, change_capacity;
    bool time_changed;
    struct ftr_text binaries;
};

/* Copies the strings. The result lasts until the next one is added. */
struct ftr_difference *ftr_pair_add(struct ftr_pair *pair, enum ftr_difference_kind kind,
                                    const char *name, const char *one, const char *other);

/* A copy that is safe for a terminal, for free(). NULL gives NULL. */
char *ftr_printable_copy(const char *string);

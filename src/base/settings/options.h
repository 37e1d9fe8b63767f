/* Parsers for settings and arguments as people type them: in any letter case, and with spaces or
 * quotes around them. Each returns false for bad text, and then leaves its result alone. */
#pragma once

#include "base/text.h"
#include <stdbool.h>

/* The text without the spaces, line ends and pair of quotes around it. */
struct ftr_span {
    const char *at;
    size_t size;
};
struct ftr_span ftr_trim(const char *text);
bool ftr_is_word(const char *text, const char *words); /* one of these, parted by spaces */

bool ftr_parse_switch(const char *text, bool *on);         /* on, yes, true, 1; off, no, false, 0 */
bool ftr_parse_count(const char *text, uint64_t *count);   /* decimal digits */
bool ftr_parse_size(const char *text, uint64_t *bytes);    /* 4096, 2g, 1.5 MiB: powers of 1024 */
bool ftr_parse_seconds(const char *text, double *seconds); /* 30, 500ms, 2 min, 1h30m, 1:30; off */

/* Globs parted by commas or spaces; one that begins with `-` excludes. A name matches if no glob
 * excludes it, and one includes it or none includes anything. Neither function allocates. */
bool ftr_globs_are_valid(const char *globs);
bool ftr_globs_match(const char *globs, const char *name);

/* A set of ranks, as sorted ranges that do not touch. A zeroed struct is an empty one. */
struct ftr_ranks {
    struct ftr_rank_range {
        int first, last;
    } * ranges;
    size_t count, capacity;
};

bool ftr_parse_ranks(const char *text, struct ftr_ranks *ranks); /* 0,4-7; 8-; all. Adds them */
void ftr_ranks_add(struct ftr_ranks *ranks, int first, int last);
bool ftr_ranks_has(const struct ftr_ranks *ranks, int rank);
uint64_t ftr_ranks_size(const struct ftr_ranks *ranks);
void ftr_ranks_free(struct ftr_ranks *ranks);

/* Adds "0,4-7". Past `max_ranges`, unless that is 0, it ends with " and 12 more". */
void ftr_ranks_print(struct ftr_text *out, const struct ftr_ranks *ranks, size_t max_ranges);

#define FTR_LIBRARY "libfitrace.so"
#define FTR_HEAP_LIBRARY "libfitrace-heap.so"
#define FTR_DEFAULT_DIR "fitrace.data"
#define FTR_JOBS_FILE ".jobs" /* in a run: a line for each job, which begins with its hash */

/* The folder of runs that FITRACE_DIR's value names, which may be NULL: with `~/` expanded and,
 * unless `base` is NULL, made absolute from there. The caller frees it. */
char *ftr_runs_folder(const char *value, const char *base);

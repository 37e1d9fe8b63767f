/* Finds what differs between two runs. */
#pragma once

#include "analyse/diff/timing.h"
#include "base/table.h"
#include "read/run/run.h"

/* In the order in which they are shown: causes before their effects. */
enum ftr_difference_kind {
    FTR_DIFFER_TRANSPORT,
    FTR_DIFFER_PROVIDER,
    FTR_DIFFER_LIBRARY,
    FTR_DIFFER_SETTING,
    FTR_DIFFER_ATTRIBUTE,
    FTR_DIFFER_CALL,
    FTR_DIFFER_ENDING,
};

/* All its text is safe for a terminal. Processes that differ in the same way share one. */
struct ftr_difference {
    enum ftr_difference_kind kind;
    char *name;          /* of the setting or attribute; of a call's argument, or "function" */
    char *values[2];     /* in each run; NULL where there is none. For calls, of the lowest rank */
    char *sites[2];      /* of calls */
    uint64_t like_calls; /* how many calls before this one were alike */
    int64_t time;        /* of the earliest such call in the first run */
    int world;
    struct ftr_ranks ranks; /* empty for processes with no rank */
    char *key;
    UT_hash_handle hh;
};

/* A path on which some processes spent a different time. They all became slower, or all faster. */
struct ftr_time_change {
    char *path; /* "MPI_Send at a.c:3, called from main at a.c:9"; safe for a terminal */
    enum ftr_spent spent;
    int64_t times[2]; /* in each run; these and the counts of calls are means over the processes */
    uint64_t counts[2];
    size_t processes;
    int world;
    struct ftr_ranks ranks; /* empty for processes with no rank */
    char *key;
    UT_hash_handle hh;
};

struct ftr_diff {
    struct ftr_difference *differences;
    struct ftr_time_change *time_changes; /* the likely causes first */
    bool time_changed, binaries_changed;
    struct ftr_text notes; /* a line for each of those, and for what could not be compared */
};

/* `compared` is called, from any thread, with 1 for each process of the first run. The
 * notes name at most `most_paths` changes in time. */
struct ftr_diff ftr_diff_runs(const struct ftr_run *one, const struct ftr_run *other,
                              size_t most_paths, void (*compared)(uint64_t processes));
void ftr_diff_free(struct ftr_diff *diff);

const char *ftr_difference_kind_name(enum ftr_difference_kind kind);

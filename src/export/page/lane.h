/* The calls of one thread at one level of the page's timeline. */
#pragma once

#include "analyse/replay/catalog.h"

enum ftr_bar_state {
    FTR_BAR_CALL,
    FTR_BAR_MERGED,
    FTR_BAR_FAILED,
    FTR_BAR_UNFINISHED,
};

struct ftr_bar {
    const struct ftr_run_site *site; /* of the longest call, if merged */
    int64_t begin, end, busy, longest;
    uint64_t calls, bytes;
    char *args; /* may be NULL; the lane frees it */
    enum ftr_bar_state state;
    bool kept; /* never to be merged */
};

struct ftr_lane {
    struct ftr_bar *bars;
    size_t count, capacity;
    int64_t grain; /* bars that fit in this time together have been merged */
};

/* Sorts the bars, and merges them until there are at most `most`, or until the rest are
 * separated by kept bars. */
void ftr_lane_coarsen(struct ftr_lane *lane, size_t most);
void ftr_lane_free(struct ftr_lane *lane);

/* The table of who waited for whom, and where. */
#pragma once

#include "analyse/replay/catalog.h"

/* The time that calls at one site spent waiting for one late rank. */
struct ftr_wait {
    struct ftr_wait_key {
        const struct ftr_run_site *site;
        struct ftr_rank_summary *late; /* NULL if unknown, which only an unfinished wait may be */
        uint64_t unfinished;           /* 1 if the trace ends in these waits */
    } key;
    uint64_t count, time;
    UT_hash_handle hh;
};

/* The sums under this key, which start at 0. */
FTR_INLINE struct ftr_wait *ftr_wait_sums(struct ftr_wait **waits, struct ftr_wait_key key)
{
    struct ftr_wait *wait;
    HASH_FIND(hh, *waits, &key, sizeof key, wait);
    if (!wait) {
        wait = ftr_alloc(1, sizeof *wait);
        wait->key = key;
        HASH_ADD(hh, *waits, key, sizeof key, wait);
    }
    return wait;
}

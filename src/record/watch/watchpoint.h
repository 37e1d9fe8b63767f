/* Hardware watchpoints on the calling thread. They see its own loads and stores outside traced
 * calls, and none of the kernel's, a device's or another thread's. Callers take turns. */
#pragma once

#include "record/crash/unwind.h"

enum {
    FTR_WATCHPOINTS = 4 /* of one thread */
};

struct ftr_hit {
    bool is_store;
    bool kept_value; /* a store of what was there already; known only for `stores_only` */
    struct ftr_backtrace trace;
};

/* A zeroed struct is one that is off. Once set, it must last as long as the process. */
struct ftr_watchpoint {
    /* Aligned to its size of 1, 2, 4 or 8 bytes. */
    uintptr_t address;
    size_t size;
    bool stores_only;
    uint64_t value; /* with `stores_only`: what those bytes hold */

    /* Code may load more than it uses. Such a load counts only if it stays within these bounds. */
    uintptr_t start, end;

    /* Runs in a signal handler, and may write events. Returns false to see no more hits. */
    bool (*on_hit)(struct ftr_watchpoint *point, struct ftr_thread *thread,
                   const struct ftr_hit *hit);

    /* For watchpoint.c. */
    _Atomic int hits_left;
    int descriptor;
    pid_t tid;
    uint64_t event_id;
    struct ftr_watchpoint *next;
};

/* Moves it to the calling thread and to `address`. Returns NULL, or why that cannot be done. */
FTR_EXPORT const char *ftr_watchpoint_set(struct ftr_watchpoint *point);

/* From any thread. */
FTR_EXPORT void ftr_watchpoint_clear(struct ftr_watchpoint *point);

/* Puts the keys `access` and `backtrace` into an open event. */
FTR_EXPORT void ftr_hit_put(struct ftr_thread *thread, const struct ftr_hit *hit);

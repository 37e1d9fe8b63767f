/* Writes `busy` events: where a thread is that has long made no call. */
#pragma once

#include "record/runtime/thread.h"

/* Times are on the monotonic clock. A zeroed struct is a new thread's. */
struct ftr_busy {
    uint64_t since;       /* the round that last saw it make progress or wait in a call */
    uint64_t usual;       /* about the longest of its recent times outside */
    uint64_t spent_until; /* each event puts this off by a minute, which limits their rate */
    int named;            /* the thread that the last event was about, plus 1 */

    /* Since `since`. */
    uint64_t next_look, pause;
    uint64_t key;     /* of the last event's places; 0 if there was none */
    uint64_t own_key; /* of its own place alone */
    int64_t worked;   /* its CPU time then, if it slept and awaited no other thread */
};

/* The thread has made progress, or waits in a call. */
void ftr_busy_reset(struct ftr_busy *busy);

/* Called in each round. It may take a sample, which takes a while. */
void ftr_busy_look(struct ftr_busy *busy, const struct ftr_thread *thread, struct ftr_thread *own);

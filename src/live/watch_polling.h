/* Tells a loop that only polls from one that works between its polls. */
#pragma once

#include "record/runtime/thread.h"

/* Reads a word that its own thread may be writing with a plain store. That race is by design, so
 * the functions that peek are marked, and ThreadSanitizer leaves them out. */
#define FTR_PEEK(place) __atomic_load_n(&(place), __ATOMIC_ACQUIRE)
#define FTR_PEEKS __attribute__((no_sanitize("thread")))

struct ftr_polling {
    uint64_t polls, calls; /* at the last look */
    uint64_t cpu_ns, sleeps, preemptions;
    uint64_t since; /* on the monotonic clock; 0 until the loop has been seen */
};

/* The thread has made progress. */
void ftr_polling_reset(struct ftr_polling *polling, const struct ftr_thread *thread);

/* How long the thread has polled idly; 0 if it has made no poll since the last look. */
double ftr_polling_seconds(struct ftr_polling *polling, const struct ftr_thread *thread);

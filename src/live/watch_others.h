/* Whether a process that waits has threads that may yet end the wait. */
#pragma once

#include "record/samples/sample.h"

/* Counts the program's threads that run or will wake by themselves, except those for which
 * `is_known` is true. */
int ftr_busy_threads(bool (*is_known)(pid_t tid));

/* True if the thread waits for a lock, a condition or a join, or spins in OpenMP's library. */
bool ftr_awaits_threads(const struct ftr_sample *sample);

/* Looks among the threads that make no calls for one that computes in the program's code, or
 * failing that, sleeps there. Returns it with its sample, or 0. `missed` says whether some
 * thread was not seen. */
pid_t ftr_find_worker(struct ftr_sample *sample, bool *missed);

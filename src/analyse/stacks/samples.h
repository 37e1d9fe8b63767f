/* The last `busy` events of one process: where its threads are outside calls. */
#pragma once

#include "base/intmap.h"
#include "read/render/frames.h"

struct ftr_thread_samples {
    struct ftr_item *own;
    struct ftr_item *worker; /* of a thread that this one waits for; may be NULL */
};

/* A zeroed struct is an empty one. */
struct ftr_samples {
    struct ftr_intmap threads;
};

void ftr_samples_see(struct ftr_samples *samples, const struct ftr_item *event); /* of any kind */
void ftr_samples_free(struct ftr_samples *samples);

/* NULL if the thread has no sample since `moved`, the last time that it is known to have moved on.
 */
const struct ftr_thread_samples *ftr_samples_of(const struct ftr_samples *samples, int thread,
                                                int64_t moved);

/* The one that says more: the worker's, if there is one. */
FTR_INLINE const struct ftr_item *ftr_telling_sample(const struct ftr_thread_samples *samples)
{
    return samples->worker ? samples->worker : samples->own;
}

bool ftr_sample_has_state(const struct ftr_item *sample, const char *state);

/* The sample's age at `now` if the thread may well have moved on since, and otherwise 0. */
int64_t ftr_sample_age(const struct ftr_item *sample, int64_t now);

/* The function of the C library, or of another run-time library, that the program's innermost frame
 * called: "read" or "GOMP_parallel". NULL if there is none, or it has no name. */
const char *ftr_runtime_call(const struct ftr_frames *frames);

/* Collects the page's timeline in bounded memory: where there are too many calls, short ones that
 * lie close together are merged, and only a sample of the messages is kept. */
#pragma once

#include "analyse/summary/summary.h"

/* Watches the replay, and shares the summary's catalog. */
struct ftr_timeline *ftr_timeline_new(struct ftr_summary *summary, struct ftr_replay *replay);

/* Adds the timeline as JSON, as coarse as it must be to take at most `room` bytes. */
void ftr_timeline_write(struct ftr_timeline *timeline, struct ftr_text *out, size_t room);
void ftr_timeline_free(struct ftr_timeline *timeline);

/* True unless the function is MPI's or libfabric's, whose names timeline.js has. */
static inline bool ftr_needs_layer_name(const struct ftr_run_function *function)
{
    return function->kind == FTR_KIND_OTHER_LAYER && !function->is_fabric;
}

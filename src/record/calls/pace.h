/* Decides which repeats of a poll read the clock. Internal to the recorder.
 *
 * A reading costs as much as the rest of a repeat. So in a tight loop, each repeat whose duration
 * is measured is followed by a run of untimed ones, which lasts a few microseconds. If one of those
 * succeeds, it is taken to have begun when the run did. */
#pragma once

#include "record/runtime/clock.h"
#include "record/runtime/thread.h"

FTR_INLINE uint64_t ftr_pace_run_end(const struct ftr_frame *frame)
{
    return __atomic_load_n(&frame->pace.run_end, __ATOMIC_RELAXED);
}

FTR_INLINE void ftr_pace_end_run(struct ftr_frame *frame)
{
    __atomic_store_n(&frame->pace.run_end, 0, __ATOMIC_RELAXED);
}

/* An untimed repeat gets the last reading as its start. Wrappers may keep that, as for a latency.
 */
FTR_INLINE void ftr_pace_enter_repeat(struct ftr_frame *frame, const struct ftr_function *function)
{
    frame->untimed = function->traits & FTR_POLLS && frame->polls < ftr_pace_run_end(frame);
    frame->entered = FTR_LIKELY(frame->untimed) ? frame->pace.sampled : ftr_ticks();
}

/* True for the repeats whose duration is measured: the first, the one after a run, and of the other
 * timed ones about one in sixteen, in no regular pattern. */
FTR_INLINE bool ftr_pace_is_sampled(const struct ftr_frame *frame)
{
    return FTR_UNLIKELY(!frame->untimed) &&
           (frame->polls == ftr_pace_run_end(frame) ||
            ((frame->fold->cell->steps >> 1) * 0x9e3779b97f4a7c15) >> 60 == 0);
}

/* After a sampled repeat, starts the next run if the loop is tight. */
FTR_EXPORT void ftr_pace_sampled(const struct ftr_thread *thread, struct ftr_frame *frame);

/* After an untimed call that turned out to be more than a repeat. If its start may be over a
 * millisecond early, an `estimate` event says so. */
FTR_EXPORT void ftr_pace_succeeded(struct ftr_thread *thread, struct ftr_frame *frame);

/* Ends every thread's runs. A loop may pause in the middle of one, and this bounds how old the
 * start of its next poll can be. Any thread may call it. */
FTR_EXPORT void ftr_pace_end_all_runs(void);

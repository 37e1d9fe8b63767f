#include "record/calls/pace.h"

#include "record/encoding/event.h"
#include "record/journal/journal.h"
#include <sys/param.h>

enum {
    RUN_NS = 8000,
    MAX_RUN = 64,     /* repeats */
    RUN_SHARE = 4,    /* a run is at most one part in so many of the repeats before it */
    PAUSE_NS = 50000, /* between two samples */
    ANNOUNCED_NS = 1000000,

    /* A loop that has paused may do so again, and a pause in a run cannot be told from a slow poll.
     * So every repeat is timed for a multiple of the pause: a larger one if it has misled. */
    AFTER_PAUSE = 4,
    AFTER_MISTIMED_PAUSE = 100,
};

/* Since the last sample; never 0. */
static uint64_t elapsed_ns(const struct ftr_frame *frame)
{
    __uint128_t ticks = frame->returned - frame->pace.sampled;
    uint64_t tick_ns = __atomic_load_n(&ftr_journal_header()->tick_ns, __ATOMIC_RELAXED);
    return (uint64_t)(ticks * tick_ns >> 32) | 1;
}

static void time_all_for(struct ftr_frame *frame, unsigned multiple)
{
    struct ftr_pace *pace = &frame->pace;
    uint64_t until = frame->returned + multiple * (frame->returned - pace->sampled);
    pace->timed_until = MAX(pace->timed_until, until);
}

/* The length varies, so that samples do not fall in step with a loop over several polls. */
static uint64_t run_length(const struct ftr_frame *frame, uint64_t ns)
{
    uint64_t length = RUN_NS * (frame->polls - frame->pace.polls) / ns;
    length = MIN(length, MIN(MAX_RUN, frame->fold->cell->steps / 2 / RUN_SHARE));
    return length - (length * (frame->polls * 0x9e3779b97f4a7c15 >> 56) >> 9);
}

void ftr_pace_sampled(const struct ftr_thread *thread, struct ftr_frame *frame)
{
    struct ftr_pace *pace = &frame->pace;
    uint64_t length = 0;
    if (pace->sampled && pace->fold_epoch == thread->fold_epoch) {
        uint64_t ns = elapsed_ns(frame);
        if (ns > PAUSE_NS)
            time_all_for(frame, AFTER_PAUSE);
        else if (frame->returned >= pace->timed_until)
            length = run_length(frame, ns);
    }
    pace->sampled = frame->returned;
    pace->polls = frame->polls;
    pace->fold_epoch = thread->fold_epoch;
    __atomic_store_n(&pace->run_end, length ? frame->polls + 1 + length : 0, __ATOMIC_RELAXED);
}

__attribute__((cold)) static void announce_estimate(struct ftr_thread *thread, uint64_t id)
{
    struct ftr_event event = ftr_event_begin(thread, "estimate");
    ftr_put_key_word(thread, "of", FTR_TYPE(UINT), id);
    ftr_put_key_string(thread, "message",
                       "the start of this poll was not timed, so its duration may include work "
                       "that came before it");
    ftr_event_end(thread, event);
}

void ftr_pace_succeeded(struct ftr_thread *thread, struct ftr_frame *frame)
{
    uint64_t ns = elapsed_ns(frame);
    if (ns > PAUSE_NS)
        time_all_for(frame, AFTER_MISTIMED_PAUSE);
    if (ns > ANNOUNCED_NS)
        announce_estimate(thread, frame->id);
}

void ftr_pace_end_all_runs(void)
{
    for (struct ftr_thread *thread = ftr_threads(); thread; thread = thread->next)
        for (size_t depth = 1; depth <= FTR_MAX_DEPTH; depth++)
            if (ftr_pace_run_end(&thread->frames[depth]))
                ftr_pace_end_run(&thread->frames[depth]);
}

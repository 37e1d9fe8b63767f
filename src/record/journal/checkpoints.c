#include "record/journal/checkpoints.h"

#include "format/presence.h"
#include "record/journal/budget.h"
#include "record/journal/journal.h"
#include "record/runtime/clock.h"
#include "record/runtime/settings.h"
#include <stdatomic.h>
#include <string.h>
#include <sys/param.h>

enum {
    /* A verdict reads about one interval of every rank, so a larger job gets shorter ones. */
    INTERVALS_OF_ALL = 64 << 20,
    SHORTEST_INTERVAL = 8 << 10,
    LONGEST_INTERVAL = 64 << 10,

    STEPS = 8,         /* in an interval */
    SETTLED_STEPS = 2, /* follow a checkpoint before the index names it */
    COST_SHARE = 32,   /* checkpoints take at most one such part of the bytes, and of the time */
};

/* Threads may race for these, which at worst moves a checkpoint. */
static _Atomic uint64_t steps, due_step = STEPS, due_ticks, last_duration;
static _Atomic uint64_t settled_step = UINT64_MAX, latest_ticks;
static _Atomic uint32_t latest_slot;
static atomic_bool keeps_index;

struct ftr_index *ftr_journal_index(void)
{
    return &((struct ftr_preamble *)ftr_journal_header())->index;
}

uint32_t ftr_checkpoints_step_size(void)
{
    uint64_t share = INTERVALS_OF_ALL / MAX(ftr_budget.processes, 1);
    uint64_t interval = ftr_settings.checkpoints
                            ? ftr_settings.checkpoints
                            : MAX(SHORTEST_INTERVAL, MIN(share, LONGEST_INTERVAL));
    return (uint32_t)howmany(interval, STEPS);
}

void ftr_checkpoints_count_step(struct ftr_thread *thread)
{
    if (thread->restating || thread->number < 0)
        return;
    uint64_t step = ++steps;
    if (step >= settled_step && !keeps_index) {
        settled_step = UINT64_MAX;
        struct ftr_index *index = ftr_journal_index();
        __atomic_store_n(&index->checkpoint_ticks, latest_ticks, __ATOMIC_RELEASE);
        __atomic_store_n(&index->checkpoint_slot, latest_slot, __ATOMIC_RELEASE);
    }
    if (step >= due_step && ftr_ticks() >= due_ticks) {
        due_step = step + STEPS;
        thread->checkpoint_due = true;
    }
}

static uint64_t position_of(const struct ftr_thread *thread)
{
    return thread->sequence * ftr_chunk_size +
           (uint64_t)(thread->cursor - (const uint8_t *)thread->chunk);
}

struct ftr_stream_mark ftr_checkpoint_begin(const struct ftr_thread *thread)
{
    return (struct ftr_stream_mark){ftr_ticks(), position_of(thread), thread->slot};
}

void ftr_checkpoint_end(const struct ftr_thread *thread, struct ftr_stream_mark begun)
{
    latest_ticks = begun.ticks;
    latest_slot = begun.slot;
    settled_step = steps + SETTLED_STEPS;
    due_step = steps + STEPS;
    if (ftr_settings.checkpoints)
        return;
    uint64_t size = position_of(thread) - begun.position, now = ftr_ticks();
    due_step = steps + MAX(STEPS, howmany(size * COST_SHARE, ftr_checkpoints_step_size()));
    /* The shorter of two, since the thread may have been off its core during one. */
    uint64_t duration = now - begun.ticks, before = atomic_exchange(&last_duration, duration);
    due_ticks = now + COST_SHARE * MIN(duration, before);
}

void ftr_checkpoints_keep_index(void)
{
    keeps_index = true;
}

void ftr_checkpoints_see_event(const char *name)
{
    static const char *const lasting[] = {"signal", "crash",  "exception", "exec",
                                          "race",   "access", "bounds",    "dropped"};
    for (size_t i = 0; i < FTR_COUNT(lasting); i++)
        if (*name == *lasting[i] && strcmp(name, lasting[i]) == 0)
            ftr_checkpoints_keep_index();
}

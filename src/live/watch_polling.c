/* A loop is idle if its calls and its naps account for the CPU time that it used. Elapsed time
 * would not do: it includes sleep, and whatever else runs on the core. */
#include "live/watch_polling.h"

#include "record/journal/journal.h"
#include "record/runtime/clock.h"
#include "record/runtime/libc.h"
#include "record/runtime/proc.h"
#include <stdlib.h>
#include <string.h>

/* CPU time, in nanoseconds, that an idle loop may spend on each. */
enum {
    PER_CALL = 2000,
    PER_SLEEP = 100000,
    PER_PREEMPTION = 10000,
    MAX_INSIDE_POLL = 50000, /* a poll that yields the core seems far longer than it is */
};

static uint64_t field(const char *status, const char *name)
{
    const char *line = strstr(status, name);
    return line ? strtoull(line + strlen(name), NULL, 10) : 0;
}

static void measure(struct ftr_polling *now, pid_t tid)
{
    now->cpu_ns = (uint64_t)ftr_clock_ns(ftr_cpu_clock(tid));
    char status[8192];
    if (ftr_read_thread_file(tid, "status", status, sizeof status)) {
        now->sleeps = field(status, "\nvoluntary_ctxt_switches:");
        now->preemptions = field(status, "\nnonvoluntary_ctxt_switches:");
    }
}

/* The longest mean duration among the polls that are being folded. */
FTR_PEEKS static uint64_t inside_poll_ns(const struct ftr_thread *thread)
{
    uint64_t longest = 0;
    for (size_t i = 0; i < FTR_FOLD_SLOTS; i++) {
        const struct ftr_fold *fold = &thread->folds[i];
        const struct ftr_fold_cell *cell = FTR_PEEK(fold->cell);
        if (!cell || FTR_PEEK(fold->epoch) != FTR_PEEK(thread->fold_epoch))
            continue;
        uint64_t samples = FTR_PEEK(cell->samples);
        uint64_t mean = samples ? FTR_PEEK(cell->sampled_ticks) / samples : 0;
        longest = mean > longest ? mean : longest;
    }
    double nanoseconds = (double)longest * (double)ftr_journal_header()->tick_ns / 0x1p32;
    return nanoseconds < MAX_INSIDE_POLL ? (uint64_t)nanoseconds : MAX_INSIDE_POLL;
}

static bool has_worked(const struct ftr_polling *before, const struct ftr_polling *now,
                       const struct ftr_thread *thread)
{
    uint64_t allowed = (now->calls - before->calls) * PER_CALL +
                       (now->polls - before->polls) * inside_poll_ns(thread) +
                       (now->sleeps - before->sleeps) * PER_SLEEP +
                       (now->preemptions - before->preemptions) * PER_PREEMPTION;
    return now->cpu_ns - before->cpu_ns > allowed + FTR_SECOND / 1000;
}

FTR_PEEKS void ftr_polling_reset(struct ftr_polling *polling, const struct ftr_thread *thread)
{
    *polling = (struct ftr_polling){.polls = FTR_PEEK(thread->frames[1].polls)};
}

FTR_PEEKS double ftr_polling_seconds(struct ftr_polling *polling, const struct ftr_thread *thread)
{
    if (FTR_PEEK(thread->frames[1].polls) == polling->polls)
        return 0;
    struct ftr_polling now = *polling;
    now.polls = FTR_PEEK(thread->frames[1].polls);
    now.calls = FTR_PEEK(thread->calls);
    measure(&now, FTR_PEEK(thread->tid));
    uint64_t time = ftr_monotonic_ns();
    if (!polling->since || has_worked(polling, &now, thread))
        now.since = time;
    *polling = now;
    return (double)(time - now.since) / FTR_SECOND;
}

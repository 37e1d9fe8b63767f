#include "analyse/waits/stall.h"

#include <stdlib.h>

enum {
    MAX_POLLS = 4096
};

/* A process notes four times a second that it is alive, so shorter times cannot be told apart. */
static const int64_t BRIEF_NS = 300000000;
static const int64_t DIED_FIRST_NS = 700000000;
static const int64_t SUSPENDED_NS = 3 * FTR_LONG_NS;

static int64_t end_of(const struct ftr_item *call)
{
    return ftr_call_info_of(call).exit;
}

static struct ftr_thread_stall *thread_of(struct ftr_stall *stall, int64_t number)
{
    struct ftr_thread_stall *thread = ftr_intmap_get(&stall->threads, (uint64_t)number);
    return thread ? thread : ftr_intmap_obtain(&stall->threads, (uint64_t)number, sizeof(*thread));
}

static void drop_calls(struct ftr_thread_stall *thread)
{
    while (thread->call_count)
        free(thread->calls[--thread->call_count]);
    thread->too_many = thread->blocked = false;
}

static void keep_call(struct ftr_thread_stall *thread, const struct ftr_item *call)
{
    if (!thread->call_count)
        thread->since = call->t;
    FTR_RESERVE(thread->calls, thread->call_capacity, thread->call_count + 1);
    thread->calls[thread->call_count++] = ftr_item_copy(call);
}

/* Drops the polls that the loop no longer makes. Returns the time by which it should have polled
 * again. */
static int64_t drop_old_polls(struct ftr_thread_stall *thread)
{
    int64_t newest = INT64_MIN, limit = FTR_LONG_NS;
    for (size_t index = 0; index < thread->call_count; index++) {
        const struct ftr_item *poll = thread->calls[index];
        int64_t period =
            poll->repeat > 1 ? (int64_t)((uint64_t)poll->span / (poll->repeat - 1)) : 0;
        newest = end_of(poll) > newest ? end_of(poll) : newest;
        if (period > limit / 2 && period < 3600 * FTR_LONG_NS)
            limit = 2 * period;
    }
    size_t kept = 0;
    for (size_t index = 0; index < thread->call_count; index++) {
        if (ftr_since(newest, end_of(thread->calls[index])) > limit)
            free(thread->calls[index]);
        else
            thread->calls[kept++] = thread->calls[index];
    }
    thread->call_count = kept;
    return ftr_since(newest, -limit);
}

static void keep_poll(struct ftr_thread_stall *thread, const struct ftr_item *call)
{
    if (thread->call_count == MAX_POLLS) {
        drop_old_polls(thread);
        thread->too_many = thread->call_count > MAX_POLLS / 2;
        while (thread->too_many && thread->call_count > 1)
            free(thread->calls[--thread->call_count]);
    }
    keep_call(thread, call);
}

void ftr_stall_see_call(struct ftr_stall *stall, struct ftr_task *task, const struct ftr_item *call)
{
    if (call->function->traits & FTR_QUERY)
        return;
    struct ftr_thread_stall *thread = thread_of(stall, call->thread);
    if (FTR_LIKELY(!call->unfinished && !call->fruitless)) {
        drop_calls(thread);
        thread->progressed = end_of(call);
        return;
    }
    /* Of nested unfinished calls the innermost comes first, and is the one that blocks. A call to
     * MPI_Abort, as from a watchdog's signal handler, does not replace the wait that it ends. */
    uint64_t roles = ftr_shape_of(task, call->function)->roles;
    if (thread->blocked || (roles & FTR_ROLE(abort)))
        return;
    if (call->fruitless || (roles & FTR_ROLE(test))) {
        keep_poll(thread, call);
    } else {
        drop_calls(thread);
        keep_call(thread, call);
        thread->blocked = true;
    }
}

void ftr_stall_see_event(struct ftr_stall *stall, const struct ftr_item *event)
{
    ftr_samples_see(&stall->samples, event);
    if (!ftr_item_is_event(event, "waiting"))
        return;
    stall->counted = event->t;
    stall->busy_threads = ftr_key_int(event->body, "busy_threads", 0);
    if (ftr_key_int(event->body, "polling", 0))
        thread_of(stall, ftr_key_int(event->body, "thread", 0))->idle = event->t;
}

static bool has_thread_level(const struct ftr_task *task, const char *level)
{
    const struct ftr_process *process = ftr_reader_process(task->reader);
    return ftr_value_is(ftr_value_get(process->start, "mpi_thread_level"), level);
}

static enum ftr_task_state state_of(struct ftr_stall *stall, struct ftr_thread_stall *thread,
                                    int64_t now)
{
    if (thread->call_count && !thread->blocked && drop_old_polls(thread) < now)
        drop_calls(thread);
    if (!thread->call_count)
        return ftr_since(now, thread->progressed) < FTR_LONG_NS ? FTR_PROGRESSES : FTR_COMPUTES;
    if (thread->too_many)
        return FTR_UNSEEN;
    /* The process takes a little over a second to see that a loop is idle. */
    int64_t waited = ftr_since(now, thread->since);
    bool idle = thread->blocked || ftr_since(thread->idle, thread->since) > FTR_LONG_NS / 2;
    if (waited < (idle ? FTR_LONG_NS : 2 * FTR_LONG_NS))
        return waited < BRIEF_NS ? FTR_PROGRESSES : FTR_WAITS_BRIEFLY;
    if (!idle)
        stall->doubt = FTR_WORKS_BETWEEN_POLLS;
    return FTR_WAITS;
}

static void judge_threads(struct ftr_stall *stall, const struct ftr_task *task,
                          const struct ftr_outcome *outcome)
{
    bool has[FTR_FINALIZED] = {0}, polls = false;
    int64_t progressed = 0, waited = 0;
    struct ftr_thread_stall *thread;
    for (uint32_t at = 0; (thread = ftr_intmap_next(&stall->threads, &at));) {
        enum ftr_task_state state = state_of(stall, thread, outcome->t);
        has[state] = true;
        if (state == FTR_WAITS) {
            polls |= !thread->blocked;
            waited = thread->since > waited ? thread->since : waited;
        } else {
            progressed = thread->progressed > progressed ? thread->progressed : progressed;
            drop_calls(thread);
        }
    }
    stall->since = has[FTR_WAITS] ? waited : progressed;
    stall->state = has[FTR_UNSEEN]          ? FTR_UNSEEN
                   : has[FTR_PROGRESSES]    ? FTR_PROGRESSES
                   : has[FTR_WAITS_BRIEFLY] ? FTR_WAITS_BRIEFLY
                   : has[FTR_WAITS]         ? FTR_WAITS
                                            : FTR_COMPUTES;

    /* Another thread may call MPI meanwhile, or tell a loop to end. */
    bool others_matter = has_thread_level(task, "MPI_THREAD_MULTIPLE") ||
                         (polls && !has_thread_level(task, "MPI_THREAD_SINGLE"));
    bool others_busy = stall->counted > waited
                           ? stall->busy_threads > 0 || progressed > stall->counted
                           : has[FTR_COMPUTES] || outcome->ending == FTR_RUNNING;
    if (others_matter && others_busy && !stall->doubt)
        stall->doubt = FTR_HAS_BUSY_THREAD;
}

void ftr_stall_judge(struct ftr_stall *stall, const struct ftr_diagnosis *diagnosis,
                     const struct ftr_task *task, int64_t latest)
{
    const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
    int64_t silence = ftr_since(latest, ftr_task_time(task, outcome->t + outcome->lag));
    bool killed = outcome->ending == FTR_SIGNALLED || outcome->ending == FTR_VANISHED;
    judge_threads(stall, task, outcome);
    if (task->rank < 0 || (outcome->ending == FTR_UNTRACED && !outcome->left_by_exec))
        stall->state = FTR_UNSEEN;
    else if (stall->state == FTR_WAITS)
        return;
    else if (ftr_failed_by_itself(diagnosis, task))
        stall->state = FTR_DIED_FIRST;
    else if (outcome->ending == FTR_EXITED ||
             (outcome->finalize.function && !outcome->inside.function))
        stall->state = FTR_FINALIZED;
    else if (killed && !outcome->orphaned && silence > DIED_FIRST_NS)
        stall->state = FTR_DIED_FIRST;
    else if (outcome->life == FTR_LIFE_RUNS && silence > SUSPENDED_NS)
        stall->state = FTR_SUSPENDED;
    else if (ftr_task_is_partial(task) || !outcome->uses_mpi)
        stall->state = FTR_UNSEEN;
}

static int weight(const struct ftr_thread_samples *samples)
{
    const struct ftr_item *sample = ftr_telling_sample(samples);
    if (ftr_sample_has_state(sample, "ended"))
        return 0;
    if (ftr_sample_has_state(sample, "waiting"))
        return 1;
    return (ftr_sample_has_state(sample, "computing") ? 4 : 2) + !samples->worker;
}

const struct ftr_thread_samples *ftr_stall_samples(const struct ftr_stall *stall)
{
    const struct ftr_thread_samples *best = NULL, *samples;
    for (uint32_t at = 0; (samples = ftr_intmap_next(&stall->samples.threads, &at));) {
        if (!samples->own || weight(samples) <= (best ? weight(best) : 0))
            continue;
        int64_t number = ftr_key_int(samples->own->body, "thread", 0);
        const struct ftr_thread_stall *thread = ftr_intmap_get(&stall->threads, (uint64_t)number);
        if (!thread || (samples->own->t >= thread->progressed && !thread->blocked))
            best = samples;
    }
    return best;
}

static void free_thread(void *thread)
{
    drop_calls(thread);
    free(((struct ftr_thread_stall *)thread)->calls);
    free(thread);
}

void ftr_stall_free(struct ftr_stall *stall)
{
    ftr_intmap_clear(&stall->threads, free_thread);
    ftr_samples_free(&stall->samples);
}

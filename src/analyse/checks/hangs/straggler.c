#include "analyse/checks/hangs/straggler.h"

#include "analyse/checks/hangs/describe.h"
#include "analyse/checks/hangs/near_miss.h"
#include "analyse/findings/backtrace.h"
#include "analyse/findings/phrases.h"
#include "analyse/stacks/activity.h"
#include <stdlib.h>

enum {
    MAX_DETAILED = 3
};

/* Calls that merely take long are worth a warning from here on. */
static const int64_t VERY_LONG_NS = 10 * FTR_LONG_NS;

/* The tasks at which chains of waits end, and the tasks that wait for them. */
struct holdup {
    struct ftr_tasks causes, waiters;
};

static bool only_waits(const struct ftr_waiter *waiter)
{
    return ftr_is_waiting(waiter) && !waiter->stall.doubt;
}

/* Marks each node that some task waits for. The waits of a task under doubt are ignored. */
static void mark_awaited(struct ftr_waits *waits)
{
    struct ftr_graph *graph = &waits->graph;
    ftr_waits_reduce(waits, FTR_NO_DOUBT);
    for (size_t index = 0; index < waits->count; index++)
        FTR_EACH_EDGE (edge, graph, index)
            edge->skipped = !only_waits(&waits->waiters[index]);
    for (size_t index = 0; index < waits->count; index++)
        if (only_waits(&waits->waiters[index]))
            ftr_graph_walk(graph, index, FTR_TO_AWAITED, 1);
}

/* `with_unknown` adds the tasks that wait for something that the traces do not show. */
static struct holdup find_holdup(struct ftr_waits *waits,
                                 bool (*is_cause)(const struct ftr_waits *,
                                                  const struct ftr_waiter *),
                                 bool with_unknown)
{
    struct holdup holdup = {0};
    struct ftr_graph *graph = &waits->graph;
    mark_awaited(waits);
    FTR_EACH_WAITER (waiter, waits)
        if (graph->nodes[waiter->task->index].mark && is_cause(waits, waiter))
            ftr_tasks_add(&holdup.causes, waiter->task);
    ftr_graph_unmark(graph);
    for (size_t index = 0; index < holdup.causes.count; index++)
        ftr_graph_walk(graph, holdup.causes.list[index]->index, FTR_TO_WAITERS, 1);
    if (with_unknown)
        ftr_graph_walk(graph, waits->unknown, FTR_TO_WAITERS, 1);
    for (size_t index = 0; index < holdup.causes.count; index++)
        graph->nodes[holdup.causes.list[index]->index].mark = 0;
    FTR_EACH_WAITER (waiter, waits)
        if (graph->nodes[waiter->task->index].mark)
            ftr_tasks_add(&holdup.waiters, waiter->task);
    return holdup;
}

static bool free_holdup(struct holdup *holdup, bool result)
{
    free(holdup->causes.list);
    free(holdup->waiters.list);
    return result;
}

static struct ftr_finding *blame(const struct ftr_waits *waits, const struct ftr_tasks *causes,
                                 enum ftr_severity severity, enum ftr_precedence precedence)
{
    struct ftr_finding *finding =
        ftr_report(waits->diagnosis, "straggler", severity, precedence, 0);
    for (size_t index = 0; index < causes->count; index++) {
        const struct ftr_task *task = causes->list[index];
        ftr_finding_blame(finding, task);
        ftr_finding_time(finding, task, waits->waiters[task->index].stall.since);
    }
    return finding;
}

static bool is_busy(const struct ftr_waits *waits, const struct ftr_waiter *waiter)
{
    (void)waits;
    enum ftr_task_state state = waiter->stall.state;
    return state == FTR_COMPUTES || state == FTR_PROGRESSES || state == FTR_SUSPENDED ||
           (state == FTR_WAITS && waiter->stall.doubt);
}

static void tell_sample(struct ftr_finding *finding, const struct ftr_task *task,
                        const struct ftr_outcome *outcome, const struct ftr_item *sample,
                        const char *subject)
{
    bool runs = outcome->ending == FTR_RUNNING;
    ftr_finding_line(finding, "%s %s %s", subject, runs ? "is" : "was",
                     ftr_finding_activity(finding, task, sample));
    int64_t age = ftr_sample_age(sample, outcome->t);
    if (age)
        ftr_finding_add(finding, " (seen %s %s)", ftr_phrase_duration(age),
                        runs ? "ago" : "before the end");
}

static void tell_work(struct ftr_finding *finding, const struct ftr_waiter *waiter,
                      const struct ftr_outcome *outcome)
{
    const struct ftr_task *task = waiter->task;
    const struct ftr_thread_samples *samples = ftr_stall_samples(&waiter->stall);
    if (samples)
        tell_sample(finding, task, outcome, samples->own,
                    waiter->stall.doubt == FTR_HAS_BUSY_THREAD && ftr_is_waiting(waiter)
                        ? "the busy thread"
                        : "it");
    if (samples && samples->worker)
        tell_sample(finding, task, outcome, samples->worker, "another of its threads");

    /* The signal's backtrace is the later one, but may be of any thread. */
    if (outcome->ending != FTR_SIGNALLED || waiter->stall.state != FTR_COMPUTES ||
        (samples && (samples->worker || !ftr_sample_age(samples->own, outcome->t))))
        return;
    const char *where = ftr_finding_backtrace(finding, task, outcome->signal);
    if (*where)
        ftr_finding_line(finding, "it was ended%s", where);
}

static void tell_straggler(struct ftr_finding *finding, const struct ftr_waits *waits,
                           const struct ftr_waiter *waiter)
{
    const struct ftr_task *task = waiter->task;
    const struct ftr_outcome *outcome = ftr_outcome_of(waits->diagnosis, task);
    const struct ftr_process *process = ftr_reader_process(task->reader);
    const char *duration = ftr_phrase_duration(ftr_waited(waits, waiter));
    struct ftr_call_info call =
        ftr_is_waiting(waiter) ? ftr_call_info_of(waiter->conditions->call) : outcome->last;
    ftr_finding_line(finding, "%s (pid %d on %s) ", ftr_phrase_task(task), process->pid,
                     ftr_phrase_text(process->host));
    if (waiter->stall.state == FTR_SUSPENDED)
        ftr_finding_add(finding, "is stopped, as by a debugger or SIGSTOP, %s",
                        ftr_phrase_whereabouts(waits->diagnosis, task));
    else if (waiter->stall.state == FTR_PROGRESSES)
        ftr_finding_add(finding, "keeps making other MPI calls, lately %s",
                        ftr_phrase_call(task, &call));
    else if (waiter->stall.state == FTR_COMPUTES)
        ftr_finding_add(finding, "has been outside MPI for %s, since %s", duration,
                        ftr_phrase_call(task, &call));
    else if (waiter->stall.doubt == FTR_WORKS_BETWEEN_POLLS)
        ftr_finding_add(finding, "has worked for %s between polls with %s", duration,
                        ftr_phrase_call(task, &call));
    else
        ftr_finding_add(finding, "has a thread that is busy outside MPI; another waits in %s",
                        ftr_phrase_call(task, &call));
    ftr_finding_site(finding, task, call.site);
    if (waiter->stall.state != FTR_PROGRESSES && waiter->stall.state != FTR_SUSPENDED)
        tell_work(finding, waiter, outcome);
}

/* True if few ranks hold up most of the job. Without this test, ranks that idle by design would be
 * reported. */
static bool holds_up_job(const struct ftr_waits *waits, const struct holdup *holdup)
{
    size_t present = 0, causes = holdup->causes.count, waiters = holdup->waiters.count;
    FTR_EACH_WAITER (waiter, waits)
        present += causes && waiter->task->rank >= 0 && waiter->stall.state != FTR_FINALIZED &&
                   waiter->task->world == holdup->causes.list[0]->world;
    return causes && waiters >= causes && 2 * (causes + waiters) > present;
}

bool ftr_report_stragglers(struct ftr_waits *waits)
{
    struct holdup holdup = find_holdup(waits, is_busy, false);
    if (!holds_up_job(waits, &holdup))
        return free_holdup(&holdup, false);
    const struct ftr_tasks *causes = &holdup.causes;
    struct ftr_finding *finding = blame(waits, causes, FTR_WARNING, FTR_FAILURE);
    ftr_finding_line(finding, "%s %s up %s", ftr_phrase_tasks(causes),
                     causes->count == 1 ? "holds" : "hold", ftr_phrase_tasks(&holdup.waiters));
    size_t singly = causes->count < MAX_DETAILED ? causes->count : MAX_DETAILED;
    for (size_t index = 0; index < singly; index++)
        tell_straggler(finding, waits, ftr_waiter_of(waits, causes->list[index]));
    ftr_tell_whereabouts(waits->diagnosis, finding, causes->list + singly, causes->count - singly,
                         "is busy too", "are busy too");
    ftr_tell_waits(finding, waits, &holdup.waiters, NULL);

    for (size_t index = 0; index < holdup.waiters.count; index++) {
        struct ftr_near_miss near =
            ftr_near_miss_of(waits, ftr_waiter_of(waits, holdup.waiters.list[index]), false);
        if (ftr_near_miss_is_strong(near)) {
            ftr_near_miss_tell(finding, "possible cause", near);
            break;
        }
    }
    return free_holdup(&holdup, true);
}

static bool is_unseen(const struct ftr_waits *waits, const struct ftr_waiter *waiter)
{
    (void)waits;
    return waiter->stall.state == FTR_UNSEEN;
}

bool ftr_report_unknown_waits(struct ftr_waits *waits)
{
    struct holdup holdup = find_holdup(waits, is_unseen, true);
    if (!holdup.waiters.count)
        return free_holdup(&holdup, false);
    struct ftr_finding *finding = ftr_report(waits->diagnosis, "setup", FTR_NOTE, FTR_CAUSE, 0);
    for (size_t index = 0; index < holdup.waiters.count; index++)
        ftr_finding_blame(finding, holdup.waiters.list[index]);
    ftr_finding_line(finding, "%s %s for something that the traces do not show",
                     ftr_phrase_tasks(&holdup.waiters),
                     holdup.waiters.count == 1 ? "waits" : "wait");
    ftr_tell_waits(finding, waits, &holdup.waiters, NULL);
    ftr_finding_line(finding, "whether that is a deadlock cannot be known: the other side is "
                              "untraced, filtered, dropped, or of another job");
    return free_holdup(&holdup, true);
}

/* True if it waits although every other rank has done its part. For MPI_Finalize that means that
 * all have called it, which leaves its node with no targets. */
static bool lacks_nothing(const struct ftr_waits *waits, const struct ftr_waiter *waiter)
{
    bool met = only_waits(waiter);
    FTR_EACH_CONDITION (condition, waiter)
        met &= condition->met || (condition->node > waits->unknown &&
                                  !ftr_graph_has_targets(&waits->graph, condition->node));
    return met;
}

bool ftr_report_slow_calls(struct ftr_waits *waits)
{
    struct holdup holdup = find_holdup(waits, lacks_nothing, false);
    const struct ftr_tasks *causes = &holdup.causes;
    if (!causes->count)
        return free_holdup(&holdup, false);
    bool very_long = ftr_waited(waits, ftr_waiter_of(waits, causes->list[0])) >= VERY_LONG_NS;
    struct ftr_finding *finding =
        blame(waits, causes, very_long ? FTR_WARNING : FTR_NOTE, FTR_CONSEQUENCE);
    ftr_finding_line(finding, "%s %s slow or stuck inside MPI", ftr_phrase_tasks(causes),
                     causes->count == 1 ? "is" : "are");
    ftr_tell_waits(finding, waits, causes, NULL);
    ftr_finding_line(finding, "no call of another rank is missing: that leaves the amount of data, "
                              "the network, the file system or the library");
    ftr_tell_whereabouts(waits->diagnosis, finding, holdup.waiters.list, holdup.waiters.count,
                         "only waits for that", "only wait for that");
    return free_holdup(&holdup, true);
}

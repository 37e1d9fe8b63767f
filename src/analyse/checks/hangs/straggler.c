/* Long waits that are no deadlock: for a rank that is busy, for one that no trace shows, or for MPI
 * itself. */
#include "analyse/checks/endings/backtrace.h"
#include "analyse/checks/hangs/describe.h"
#include "analyse/checks/hangs/near_miss.h"
#include "analyse/findings/phrases.h"
#include "analyse/findings/tasks.h"
#include <stdlib.h>

enum {
    TOLD_SINGLY = 3
};

/* Calls that merely take long are worth a warning from here on. */
static const int64_t VERY_LONG_NS = 10 * FTR_LONG_NS;

/* Those at which waits end, and those who wait for them. */
struct holdup {
    struct ftr_tasks causes, waiters;
};

static bool only_waits(const struct ftr_waiter *waiter)
{
    return ftr_is_waiting(waiter) && !waiter->stall.doubt;
}

/* Leaves a mark on each node that some rank waits for. What a rank under doubt wants is ignored. */
static void mark_awaited(struct ftr_waits *waits)
{
    struct ftr_graph *graph = &waits->graph;
    ftr_waits_settle(waits, FTR_NO_DOUBT);
    for (size_t index = 0; index < waits->count; index++)
        FTR_EACH_EDGE (edge, graph, index)
            edge->muted = !only_waits(&waits->waiters[index]);
    for (size_t index = 0; index < waits->count; index++)
        if (only_waits(&waits->waiters[index]))
            ftr_graph_walk(graph, index, FTR_TO_AWAITED, 1);
}

static void add_waiters_of(struct ftr_waits *waits, size_t node, struct ftr_tasks *waiters)
{
    for (size_t count = ftr_graph_walk(&waits->graph, node, FTR_TO_WAITERS, 1), at = 1; at < count;
         at++)
        if (waits->graph.found[at] < waits->count)
            ftr_tasks_add(waiters, waits->waiters[waits->graph.found[at]].task);
}

static int by_index(const void *left, const void *right)
{
    size_t one = (*(struct ftr_task *const *)left)->index;
    size_t two = (*(struct ftr_task *const *)right)->index;
    return (one > two) - (one < two);
}

static void sort(struct ftr_tasks *tasks)
{
    if (tasks->count)
        qsort(tasks->list, tasks->count, sizeof(struct ftr_task *), by_index);
}

static struct holdup holdup_by(struct ftr_waits *waits, bool (*is_cause)(const struct ftr_waits *,
                                                                         const struct ftr_waiter *))
{
    struct holdup holdup = {0};
    mark_awaited(waits);
    for (size_t index = 0; index < waits->count; index++)
        if (waits->graph.nodes[index].mark && is_cause(waits, &waits->waiters[index]))
            ftr_tasks_add(&holdup.causes, waits->waiters[index].task);
    ftr_graph_unmark(&waits->graph);
    for (size_t index = 0; index < holdup.causes.count; index++)
        waits->graph.nodes[holdup.causes.list[index]->index].mark = 1;
    for (size_t index = 0; index < holdup.causes.count; index++) {
        waits->graph.nodes[holdup.causes.list[index]->index].mark = 0;
        add_waiters_of(waits, holdup.causes.list[index]->index, &holdup.waiters);
    }
    sort(&holdup.waiters);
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
    enum ftr_stance stance = waiter->stall.stance;
    return stance == FTR_COMPUTES || stance == FTR_MOVES || stance == FTR_FROZEN ||
           (stance == FTR_WAITS && waiter->stall.doubt);
}

static void tell_straggler(struct ftr_finding *finding, const struct ftr_waits *waits,
                           const struct ftr_waiter *waiter)
{
    const struct ftr_task *task = waiter->task;
    const struct ftr_outcome *outcome = ftr_outcome_of(waits->diagnosis, task);
    const struct ftr_process *process = ftr_reader_process(task->reader);
    const char *duration = ftr_phrase_duration(ftr_waited(waits, waiter));
    struct ftr_call_info call =
        ftr_is_waiting(waiter) ? ftr_call_info_of(waiter->wants->call) : outcome->last;
    ftr_finding_line(finding, "%s (pid %d on %s) ", ftr_phrase_task(task), process->pid,
                     ftr_phrase_text(process->host));
    if (waiter->stall.stance == FTR_FROZEN)
        ftr_finding_add(finding, "is stopped, as by a debugger or SIGSTOP, %s",
                        ftr_phrase_whereabouts(waits->diagnosis, task));
    else if (waiter->stall.stance == FTR_MOVES)
        ftr_finding_add(finding, "keeps making other MPI calls, lately %s",
                        ftr_phrase_call(task, &call));
    else if (waiter->stall.stance == FTR_COMPUTES)
        ftr_finding_add(finding, "has been outside MPI for %s, since %s", duration,
                        ftr_phrase_call(task, &call));
    else if (waiter->stall.doubt == FTR_WORKS_BETWEEN_POLLS)
        ftr_finding_add(finding, "has worked for %s between polls with %s", duration,
                        ftr_phrase_call(task, &call));
    else
        ftr_finding_add(finding, "has a thread that is busy outside MPI; another waits in %s",
                        ftr_phrase_call(task, &call));
    ftr_finding_site(finding, task, call.site);

    const char *site =
        outcome->ending == FTR_SIGNALLED ? ftr_backtrace_site(outcome->signal) : NULL;
    if (site && waiter->stall.stance == FTR_COMPUTES)
        ftr_finding_line(finding, "it was at %s when it was ended",
                         ftr_finding_site_text(finding, site));
}

/* Most of the job must be held up, by few: else ranks that idle by design would be news. */
static bool holds_up_job(const struct ftr_waits *waits, const struct holdup *holdup)
{
    size_t present = 0, causes = holdup->causes.count, waiters = holdup->waiters.count;
    for (size_t index = 0; causes && index < waits->count; index++) {
        const struct ftr_waiter *waiter = &waits->waiters[index];
        present += waiter->task->rank >= 0 && waiter->stall.stance != FTR_GONE &&
                   waiter->task->world == holdup->causes.list[0]->world;
    }
    return causes && waiters >= causes && 2 * (causes + waiters) > present;
}

bool ftr_report_stragglers(struct ftr_waits *waits)
{
    struct holdup holdup = holdup_by(waits, is_busy);
    if (!holds_up_job(waits, &holdup))
        return free_holdup(&holdup, false);
    const struct ftr_tasks *causes = &holdup.causes;
    struct ftr_finding *finding = blame(waits, causes, FTR_WARNING, FTR_FAILURE);
    ftr_finding_line(finding, "%s %s up %s", ftr_phrase_tasks(causes),
                     causes->count == 1 ? "holds" : "hold", ftr_phrase_tasks(&holdup.waiters));
    size_t singly = causes->count < TOLD_SINGLY ? causes->count : TOLD_SINGLY;
    for (size_t index = 0; index < singly; index++)
        tell_straggler(finding, waits, &waits->waiters[causes->list[index]->index]);
    ftr_tell_whereabouts(waits->diagnosis, finding, causes->list + singly, causes->count - singly,
                         "is busy too", "are busy too");
    ftr_tell_waits(finding, waits, &holdup.waiters, NULL);

    for (size_t index = 0; index < holdup.waiters.count; index++) {
        struct ftr_near_miss near =
            ftr_near_miss_of(waits, &waits->waiters[holdup.waiters.list[index]->index], false);
        if (near.likely && near.miss >= FTR_WRONG_COMM) {
            ftr_near_miss_tell(finding, "possible cause", near);
            break;
        }
    }
    return free_holdup(&holdup, true);
}

static bool is_unseen(const struct ftr_waits *waits, const struct ftr_waiter *waiter)
{
    (void)waits;
    return waiter->stall.stance == FTR_UNSEEN;
}

bool ftr_report_unknown_waits(struct ftr_waits *waits)
{
    struct holdup holdup = holdup_by(waits, is_unseen);
    add_waiters_of(waits, waits->unknown, &holdup.waiters);
    if (!holdup.waiters.count)
        return free_holdup(&holdup, false);
    sort(&holdup.waiters);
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

/* MPI_Finalize waits for all, so it is slow itself only once all are in it. */
static bool lacks_nothing(const struct ftr_waits *waits, const struct ftr_waiter *waiter)
{
    bool met = only_waits(waiter);
    for (size_t index = 0; met && index < waiter->want_count; index++) {
        const struct ftr_want *want = &waiter->wants[index];
        met =
            want->met || (want->node > waits->unknown && !waits->graph.nodes[want->node].first_out);
    }
    return met;
}

bool ftr_report_slow_calls(struct ftr_waits *waits)
{
    struct holdup holdup = holdup_by(waits, lacks_nothing);
    const struct ftr_tasks *causes = &holdup.causes;
    if (!causes->count)
        return free_holdup(&holdup, false);
    bool very_long = ftr_waited(waits, &waits->waiters[causes->list[0]->index]) >= VERY_LONG_NS;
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

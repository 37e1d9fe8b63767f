/* killed: processes that were ended from outside, one before the others or all at once. */
#include "analyse/checks/endings/backlog.h"
#include "analyse/checks/endings/kill_cause.h"
#include "analyse/checks/endings/last_samples.h"
#include "analyse/findings/backtrace.h"
#include "analyse/findings/check.h"
#include "analyse/findings/phrases.h"
#include "analyse/findings/tasks.h"
#include <stdlib.h>

/* How much earlier than the rest a process must have died to count as the first. One that left no
 * ending is dated only by its signs of life, which come four times a second. */
static const int64_t SILENT_LEAD_NS = 700000000;
static const int64_t SIGNAL_LEAD_NS = 500000000;
/* How long a straggler must have held the job up to be the reason for killing it. */
static const int64_t LONG_HOLDUP_NS = 2 * FTR_LONG_NS;
static const int64_t ROUTINE_HOLDUP_NS = 60 * FTR_LONG_NS;

enum {
    ROUTINE_HOLDUP_SHARE = 30 /* one part in so many of the run */
};

struct deaths {
    struct ftr_diagnosis *diagnosis;
    struct ftr_tasks killed;
    struct ftr_tasks first, rest; /* the same tasks, as split() last divided them */
    int64_t latest;       /* the last sign of life of any process that did not end by itself */
    int64_t first_failed; /* when a process first failed by itself, or INT64_MAX */
    bool has_orphans;
    bool has_unsure;                    /* processes that may or may not run */
    const struct ftr_backlog *backlogs; /* by task */
    struct ftr_last_samples samples;
};

static const struct ftr_outcome *outcome_of(const struct deaths *deaths,
                                            const struct ftr_task *task)
{
    return ftr_outcome_of(deaths->diagnosis, task);
}

static bool was_in_mpi(const struct ftr_outcome *outcome)
{
    return outcome->inside.function || outcome->poll.function;
}

/* A launcher kills the survivors at once, while they wait in MPI for the rank that died. So a rank
 * that vanished outside MPI is likely to have gone first. */
static bool vanished_outside_mpi(const struct deaths *deaths, const struct ftr_task *task)
{
    const struct ftr_outcome *outcome = outcome_of(deaths, task);
    return outcome->ending == FTR_VANISHED && !outcome->orphaned && !was_in_mpi(outcome);
}

/* A copy of a journal may lag, so it counts only if it shows a long time outside MPI. */
static bool surely_vanished_outside_mpi(const struct deaths *deaths, const struct ftr_task *task)
{
    const struct ftr_outcome *outcome = outcome_of(deaths, task);
    return vanished_outside_mpi(deaths, task) &&
           (!outcome->lag || ftr_since(outcome->t, outcome->last.exit) > FTR_LONG_NS);
}

static bool had_backlog(const struct deaths *deaths, const struct ftr_task *task)
{
    return !outcome_of(deaths, task)->orphaned &&
           ftr_backlog_is_large(&deaths->backlogs[task->index]);
}

static bool all_vanished(const struct deaths *deaths)
{
    FTR_EACH_IN (task, &deaths->killed)
        if (outcome_of(deaths, task)->ending != FTR_VANISHED)
            return false;
    return true;
}

/* Open MPI 5 follows a rank's death with SIGTERM so soon that the times cannot tell which came
 * first. A signal to the whole job would have reached the ranks outside MPI too. */
static bool only_waiters_were_signalled(const struct deaths *deaths)
{
    FTR_EACH_IN (task, &deaths->killed) {
        const struct ftr_outcome *outcome = outcome_of(deaths, task);
        if (outcome->ending == FTR_SIGNALLED ? !was_in_mpi(outcome)
                                             : !vanished_outside_mpi(deaths, task))
            return false;
    }
    return true;
}

/* True if a process was killed before `time`. If all vanished at once, each last sign of life is
 * a little early, so only a process that was outside MPI counts. */
static bool follows_a_death(const struct deaths *deaths, int64_t time)
{
    bool at_once = all_vanished(deaths);
    FTR_EACH_IN (task, &deaths->killed)
        if (ftr_task_time(task, outcome_of(deaths, task)->t) < time &&
            (!at_once || vanished_outside_mpi(deaths, task)))
            return true;
    return false;
}

static void collect(struct deaths *deaths)
{
    int64_t first_lost_peer = INT64_MAX;
    deaths->first_failed = INT64_MAX;
    FTR_EACH_TASK (task, deaths->diagnosis) {
        const struct ftr_outcome *outcome = outcome_of(deaths, task);
        int64_t time = ftr_task_time(task, outcome->t);
        bool quit = outcome->ending == FTR_EXITED && outcome->exit_status &&
                    (outcome->uses_mpi || task->rank >= 0);
        if (quit || ftr_failed_by_itself(deaths->diagnosis, task)) {
            int64_t *first =
                ftr_may_have_lost_peer(outcome) ? &first_lost_peer : &deaths->first_failed;
            *first = time < *first ? time : *first;
        } else if (ftr_was_killed(outcome)) {
            ftr_tasks_add(&deaths->killed, task);
            deaths->has_orphans |= outcome->orphaned;
        }
        deaths->has_unsure |= outcome->ending == FTR_RUNNING && outcome->life != FTR_LIFE_RUNS;
        if (outcome->ending != FTR_UNTRACED && !ftr_ended_well(deaths->diagnosis, task) &&
            time > deaths->latest)
            deaths->latest = time;
    }
    if (first_lost_peer < deaths->first_failed && !follows_a_death(deaths, first_lost_peer))
        deaths->first_failed = first_lost_peer;
}

static bool died_early(const struct deaths *deaths, const struct ftr_task *task)
{
    const struct ftr_outcome *outcome = outcome_of(deaths, task);
    int64_t earliest = ftr_task_time(task, outcome->t);
    bool has_no_date = outcome->ending == FTR_VANISHED || outcome->worked_on;
    int64_t lead = has_no_date ? SILENT_LEAD_NS + outcome->lag : SIGNAL_LEAD_NS;
    int64_t end = deaths->first_failed < deaths->latest ? deaths->first_failed : deaths->latest;
    /* Orphans take a second to notice, so they seem to outlive ranks that the launcher did end. */
    return ftr_since(end, earliest) > lead + (deaths->has_orphans ? FTR_LONG_NS : 0);
}

/* A launcher signals from the parent process; anything else singled this process out. */
static bool was_singled_out(const struct deaths *deaths, const struct ftr_task *task)
{
    const struct ftr_outcome *outcome = outcome_of(deaths, task);
    if (outcome->ending != FTR_SIGNALLED)
        return false;
    int64_t sender = ftr_key_int(outcome->signal->body, "sender", -1);
    return sender != ftr_value_int(ftr_start_fact(task, "parent_pid"), sender) ||
           (sender < 0 && !ftr_value_is(ftr_value_get(outcome->signal->body, "signal"), "SIGINT"));
}

static bool split(struct deaths *deaths,
                  bool (*is_first)(const struct deaths *, const struct ftr_task *))
{
    deaths->first.count = deaths->rest.count = 0;
    FTR_EACH_IN (task, &deaths->killed)
        ftr_tasks_add(is_first(deaths, task) ? &deaths->first : &deaths->rest, task);
    return deaths->first.count > 0;
}

/* Names the first of them that has a backlog, and the first whose journal is a copy that lags. */
static void tell_last_moments(const struct deaths *deaths, struct ftr_finding *finding,
                              const struct ftr_tasks *tasks)
{
    ftr_backlog_tell(finding, tasks, deaths->backlogs);
    FTR_EACH_IN (task, tasks) {
        if (outcome_of(deaths, task)->ending != FTR_VANISHED || !outcome_of(deaths, task)->lag)
            continue;
        ftr_finding_line(finding,
                         "the last moments of %s may be missing: its journal is a copy, until a "
                         "traced job on %s completes it",
                         ftr_phrase_task(task), ftr_phrase_host(task));
        return;
    }
}

/* The user's line at which a signal found the process, or NULL. */
static const char *signalled_line(const struct ftr_outcome *outcome)
{
    return outcome->ending == FTR_SIGNALLED ? ftr_backtrace_line(outcome->signal) : NULL;
}

static void add_site(struct ftr_finding *finding, const struct ftr_task *task,
                     const struct ftr_outcome *outcome)
{
    const char *site =
        outcome->ending == FTR_SIGNALLED ? ftr_backtrace_site(outcome->signal) : NULL;
    if (outcome->inside.function)
        ftr_finding_site(finding, task, outcome->inside.site);
    else if (site)
        ftr_finding_backtrace(finding, task, outcome->signal);
    else
        ftr_finding_site(finding, task, outcome->last.site);
    if (outcome->inside.function && signalled_line(outcome))
        ftr_finding_backtrace(finding, task, outcome->signal);
}

static struct ftr_finding *blame(const struct deaths *deaths, const struct ftr_tasks *tasks,
                                 enum ftr_severity severity)
{
    enum ftr_precedence precedence = tasks->list[0]->rank < 0 ? FTR_CONSEQUENCE : FTR_FAILURE;
    struct ftr_finding *finding = ftr_report(deaths->diagnosis, "killed", severity, precedence, 0);
    for (size_t index = 0; index < tasks->count; index++) {
        const struct ftr_task *task = tasks->list[index];
        const struct ftr_outcome *outcome = outcome_of(deaths, task);
        if (task->world != tasks->list[0]->world)
            continue;
        ftr_finding_blame(finding, task);
        ftr_finding_time(finding, task, outcome->t);
        if (index < FTR_MAX_SITES)
            add_site(finding, task, outcome);
    }
    return finding;
}

/* A host that has itself confirmed a death is not down. */
static bool host_may_be_down(const struct deaths *deaths)
{
    FTR_EACH_IN (task, &deaths->first) {
        const struct ftr_outcome *outcome = outcome_of(deaths, task);
        if (outcome->ending != FTR_VANISHED || outcome->orphaned ||
            outcome->proof == FTR_PROOF_HOST)
            return false;
    }
    return ftr_is_whole_host(deaths->diagnosis, &deaths->first);
}

/* The straggler for which the job may have been killed, or NULL. A long job that meets its time
 * limit is often in a short serial phase, which is no reason. */
static struct ftr_finding *fatal_straggler(const struct deaths *deaths)
{
    struct ftr_finding *straggler = ftr_reported(deaths->diagnosis, "straggler", FTR_WARNING);
    if (!straggler)
        return NULL;
    int64_t holdup = ftr_since(deaths->latest, straggler->wall_ns);
    bool routine = holdup < ROUTINE_HOLDUP_NS &&
                   holdup < outcome_of(deaths, deaths->killed.list[0])->t / ROUTINE_HOLDUP_SHARE;
    return routine ? NULL : straggler;
}

/* `guess` says what the order rests on, unless it is certain. */
static void report_first(const struct deaths *deaths, const char *guess)
{
    const struct ftr_task *task = deaths->first.list[0];
    const struct ftr_outcome *outcome = outcome_of(deaths, task);
    struct ftr_finding *finding = blame(deaths, &deaths->first, FTR_ERROR);
    bool one = deaths->first.count == 1;
    ftr_finding_line(finding, "%s %s %s",
                     one ? ftr_phrase_task(task)
                         : ftr_phrase_ranks(finding->ranks, finding->rank_count),
                     one ? "was" : "were", ftr_phrase_kill(outcome));
    if (one || ftr_is_whole_host(deaths->diagnosis, &deaths->first))
        ftr_finding_add(finding, " on %s", ftr_phrase_host(task));
    ftr_kill_tell_cause(finding, outcome);
    if (one && signalled_line(outcome))
        ftr_finding_line(finding, "the signal found it%s",
                         ftr_finding_backtrace(finding, task, outcome->signal));
    if (!guess && host_may_be_down(deaths))
        ftr_tell_of_lost_host(finding);
    tell_last_moments(deaths, finding, &deaths->first);
    ftr_tell_whereabouts(deaths->diagnosis, finding, deaths->first.list, deaths->first.count,
                         "was last seen", "were last seen");
    if (!signalled_line(outcome))
        ftr_last_samples_tell(&deaths->samples, deaths->diagnosis, finding, &deaths->first);
    ftr_tell_whereabouts(deaths->diagnosis, finding, deaths->rest.list, deaths->rest.count,
                         "was then ended", "were then ended");
    if (!guess)
        return;
    if (deaths->rest.count)
        ftr_finding_line(finding, "all died within a moment: this order is a guess from %s", guess);
    /* A long holdup is certain and explains the kill, so it ranks above this guess. */
    struct ftr_finding *straggler = fatal_straggler(deaths);
    if (straggler && ftr_since(deaths->latest, straggler->wall_ns) > LONG_HOLDUP_NS)
        straggler->severity = FTR_ERROR;
}

static struct ftr_finding *deadlock_in(const struct deaths *deaths)
{
    FTR_EACH_TASK (task, deaths->diagnosis)
        if (outcome_of(deaths, task)->hang)
            return outcome_of(deaths, task)->hang;
    return NULL;
}

/* True if some rank's end is in no trace, so that it may have failed before the rest. */
static bool has_unseen_rank(const struct deaths *deaths)
{
    const struct ftr_task *one = deaths->killed.list[0];
    int seen = 0;
    FTR_EACH_TASK (task, deaths->diagnosis) {
        const struct ftr_outcome *outcome = outcome_of(deaths, task);
        seen += task->rank >= 0 && task->world == one->world && outcome->ending != FTR_UNTRACED &&
                (outcome->ending != FTR_RUNNING || outcome->life == FTR_LIFE_RUNS);
    }
    return one->rank >= 0 && seen < ftr_reader_process(one->reader)->world_size;
}

static void report_whole_job(const struct deaths *deaths)
{
    struct ftr_diagnosis *diagnosis = deaths->diagnosis;
    const struct ftr_outcome *outcome = outcome_of(deaths, deaths->killed.list[0]);
    FTR_EACH_IN (task, &deaths->killed)
        if (outcome_of(deaths, task)->ending == FTR_SIGNALLED)
            outcome = outcome_of(deaths, task);

    /* A job that had hung was ended because of that. */
    struct ftr_finding *hang = deadlock_in(deaths);
    hang = hang ? hang : fatal_straggler(deaths);
    hang = hang ? hang : ftr_reported(diagnosis, "network", FTR_WARNING);
    if (hang)
        hang->severity = FTR_ERROR;
    bool explained = hang || ftr_reported(diagnosis, "collective-mismatch", FTR_ERROR);
    struct ftr_finding *finding = blame(deaths, &deaths->killed, explained ? FTR_NOTE : FTR_ERROR);
    const struct ftr_task *task = deaths->killed.list[0];
    ftr_finding_line(finding, "%s was %s after %s",
                     task->rank < 0 ? ftr_phrase_task(task) : "the job", ftr_phrase_kill(outcome),
                     ftr_phrase_duration(outcome->t));
    if (explained)
        return;
    if (ftr_kill_meaning(outcome))
        ftr_kill_tell_cause(finding, outcome);
    else if (has_unseen_rank(deaths))
        ftr_finding_line(finding,
                         "that came from outside, or from the launcher after a rank with "
                         "no trace%s had failed",
                         deaths->has_unsure ? " of its end" : "");
    else if (outcome->ending == FTR_VANISHED)
        ftr_kill_tell_cause(finding, outcome);
    else
        ftr_finding_line(finding, "that came from outside: a time limit, scancel, or a user");
    tell_last_moments(deaths, finding, &deaths->killed);
    if (task->rank >= 0)
        ftr_tell_whereabouts(diagnosis, finding, deaths->killed.list, deaths->killed.count,
                             "was stopped", "were stopped");
    ftr_last_samples_tell(&deaths->samples, diagnosis, finding, &deaths->killed);
}

static bool early_ones_were_outside_mpi(const struct deaths *deaths)
{
    FTR_EACH_IN (task, &deaths->killed)
        if (died_early(deaths, task) && !vanished_outside_mpi(deaths, task))
            return false;
    return true;
}

/* For deaths that came too close together for their times to order them. Splits them by a guess,
 * and returns the grounds for it; or NULL if there are none. */
static const char *guess_order(struct deaths *deaths, size_t processes)
{
    if (deadlock_in(deaths) || has_unseen_rank(deaths))
        return NULL;
    if (split(deaths, had_backlog) && deaths->first.count <= processes / 2)
        return "that backlog";
    bool at_once = all_vanished(deaths);
    if ((at_once || only_waiters_were_signalled(deaths)) &&
        split(deaths, at_once ? surely_vanished_outside_mpi : vanished_outside_mpi) &&
        deaths->first.count <= processes / 2)
        return "who was outside MPI while the others waited";
    return NULL;
}

static void report(struct deaths *deaths, size_t processes)
{
    bool others_failed = deaths->first_failed != INT64_MAX;
    const char *guess;
    if (split(deaths, died_early) && (deaths->first.count <= processes / 2 || others_failed ||
                                      !deaths->rest.count || early_ones_were_outside_mpi(deaths)))
        report_first(deaths, NULL);
    else if (others_failed)
        return;
    else if (split(deaths, was_singled_out) && deaths->first.count < processes)
        report_first(deaths, NULL);
    else if ((guess = guess_order(deaths, processes)))
        report_first(deaths, guess);
    else
        report_whole_job(deaths);
}

static void conclude(void *self)
{
    struct deaths *deaths = self;
    collect(deaths);
    if (deaths->killed.count) {
        deaths->backlogs = ftr_backlogs_find(deaths->diagnosis);
        report(deaths, ftr_task_count(deaths->diagnosis));
    }
    free(deaths->killed.list);
    free(deaths->first.list);
    free(deaths->rest.list);
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    ftr_last_samples_see(&((struct deaths *)self)->samples, task, event);
}

static void release(void *self)
{
    ftr_last_samples_free(&((struct deaths *)self)->samples);
}

const struct ftr_check ftr_check_killed = {
    .size = sizeof(struct deaths),
    .watch = {.event = see_event},
    .conclude = conclude,
    .release = release,
};

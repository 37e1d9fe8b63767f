/* crash, abort, mpi-error and early-exit: the process that failed first, and those that followed.
 */
#include "analyse/checks/endings/exception.h"
#include "analyse/checks/endings/mpi_error.h"
#include "analyse/findings/backtrace.h"
#include "analyse/findings/check.h"
#include "analyse/findings/exception.h"
#include "analyse/findings/phrases.h"
#include "analyse/findings/tasks.h"
#include <stdlib.h>

static struct ftr_finding *report_fatal_error(struct ftr_diagnosis *diagnosis,
                                              struct ftr_task *task, enum ftr_precedence precedence)
{
    const struct ftr_item *event = ftr_outcome_of(diagnosis, task)->failure;
    struct ftr_finding *finding = ftr_error_explanation(diagnosis, task, event);
    if (finding) {
        if (finding->precedence != FTR_CAUSE || !strstr(finding->message.data, "ended the job")) {
            ftr_finding_line(
                finding, "%s in %s%s on %s ended the job", ftr_phrase_key(event, "class"),
                ftr_phrase_key(event, "function"),
                ftr_backtrace_caller(finding, task, event, ftr_key_word(event->body, "at")),
                ftr_phrase_task(task));
            finding->precedence = FTR_CAUSE;
        }
        return finding;
    }
    finding = ftr_report_task(diagnosis, ftr_error_kind(event), FTR_ERROR, precedence,
                              ftr_mix(ftr_error_key(task, event), ftr_backtrace_key(event)), task);
    if (finding->count == 1)
        ftr_tell_error(finding, task, event);
    else
        ftr_finding_site(finding, task, ftr_key_word(event->body, "at"));
    return finding;
}

/* True if it failed in a call that came before MPI_Init or after MPI_Finalize. */
static bool ended_outside_mpi(struct ftr_task *task, const struct ftr_outcome *outcome)
{
    if (!outcome->inside.function || outcome->sessions ||
        (outcome->ending == FTR_EXITED && !outcome->exit_status))
        return false;
    if (outcome->finalize.function && outcome->has_world)
        return outcome->inside.entry > outcome->finalize.exit &&
               outcome->inside.id != outcome->finalize.id;
    /* MPI's tool interface may be called before MPI_Init. */
    return !outcome->has_world && !ftr_task_is_partial(task) &&
           !(ftr_shape_of(task, outcome->inside.function)->roles & FTR_ROLE(session)) &&
           strncmp(outcome->inside.function->name, "MPI_T_", strlen("MPI_T_")) != 0;
}

/* "before MPI_Init" or "after MPI_Finalize at a.c:9", if the call that never returned came then. */
static const char *phrase_outside_mpi(struct ftr_task *task, const struct ftr_outcome *outcome)
{
    if (!ended_outside_mpi(task, outcome))
        return NULL;
    if (!outcome->has_world)
        return "before MPI_Init";
    return ftr_phrase("after MPI_Finalize at %s", ftr_phrase_site(task, outcome->finalize.site));
}

/* The bindings of mpif.h store the result through their last argument, and nothing checks that the
 * caller passed one. In mpi_f08 it is optional. */
static bool suggests_missing_ierror(const struct ftr_task *task, const struct ftr_outcome *outcome)
{
    const struct ftr_item *event = outcome->failure;
    const struct ftr_call_info *call = &outcome->newest;
    if (!call->function || outcome->inside.function || ftr_has_key(event, "sender") ||
        ftr_has_key(event, "cause") || ftr_value_is(ftr_value_get(event->body, "access"), "read"))
        return false;
    const char *site = ftr_backtrace_site(event), *at = ftr_reader_site(task->reader, call->site);
    return site && at && strcmp(site, at) == 0 && ftr_backtrace_begins_in_mpif_binding(event);
}

static void tell_crash(struct ftr_finding *finding, struct ftr_task *task,
                       const struct ftr_outcome *outcome)
{
    const struct ftr_item *event = outcome->failure;
    ftr_finding_line(finding, "%s crashed with %s%s", ftr_phrase_task(task),
                     ftr_phrase_key(event, "signal"), ftr_finding_backtrace(finding, task, event));
    if (ftr_has_key(event, "cause"))
        ftr_finding_add(finding, ": %s", ftr_phrase_key(event, "cause"));
    else if (ftr_backtrace_abort_reason(event))
        ftr_finding_add(finding, ": %s", ftr_backtrace_abort_reason(event));
    if (ftr_has_key(event, "address"))
        ftr_finding_line(finding, "the faulting address was %s (%s)",
                         ftr_phrase_key(event, "address"), ftr_phrase_key(event, "code"));
    if (ftr_has_key(event, "sender"))
        ftr_finding_line(finding, "process %s sent the signal", ftr_phrase_key(event, "sender"));
    bool in_call = outcome->inside.function &&
                   outcome->inside.thread == ftr_key_int(event->body, "thread", -1);
    if (in_call && ftr_shape_of(task, outcome->inside.function)->roles & FTR_ROLE(abort)) {
        ftr_finding_line(finding, "a handler of that signal then called %s",
                         ftr_phrase_text(outcome->inside.function->name));
    } else if (in_call) {
        ftr_finding_line(finding, "it was inside %s",
                         ftr_finding_call(finding, task, outcome->inside.site));
        const char *when = phrase_outside_mpi(task, outcome);
        if (when)
            ftr_finding_add(finding, ", called %s", when);
    } else if (suggests_missing_ierror(task, outcome)) {
        const char *name = ftr_phrase_text(outcome->newest.function->name);
        ftr_finding_line(finding, "that is in MPI's Fortran binding, just after %s had returned",
                         name);
        ftr_finding_line(finding,
                         "likely cause: the call of %s lacks an argument, most often ierror", name);
    } else if (outcome->last.function) {
        ftr_finding_line(finding, "its last MPI call, queries aside, was %s",
                         ftr_phrase_call(task, &outcome->last));
    }
    ftr_backtrace_tell(finding, event);
}

static struct ftr_finding *report_crash(struct ftr_diagnosis *diagnosis, struct ftr_task *task,
                                        enum ftr_precedence precedence)
{
    const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
    const char *identity =
        ftr_phrase("%s %d", ftr_phrase_key(outcome->failure, "signal"), task->world);
    uint64_t key = ftr_mix(ftr_text_key(identity), ftr_backtrace_key(outcome->failure));
    struct ftr_finding *finding =
        ftr_report_task(diagnosis, "crash", FTR_ERROR, precedence, key, task);
    if (finding->count == 1)
        tell_crash(finding, task, outcome);
    else
        ftr_finding_backtrace(finding, task, outcome->failure);
    return finding;
}

static struct ftr_finding *report_abort(struct ftr_diagnosis *diagnosis, struct ftr_task *task,
                                        enum ftr_precedence precedence)
{
    const struct ftr_item *event = ftr_outcome_of(diagnosis, task)->failure;
    uint64_t site = ftr_key_word(event->body, "at");
    struct ftr_finding *finding =
        ftr_report_task(diagnosis, "abort", FTR_ERROR, precedence,
                        ftr_mix(ftr_site_key(task, site), ftr_backtrace_key(event)), task);
    const char *where = ftr_backtrace_caller(finding, task, event, site);
    if (finding->count == 1) {
        ftr_finding_line(finding, "%s called %s%s with code %s", ftr_phrase_task(task),
                         ftr_phrase_key(event, "function"), where, ftr_phrase_key(event, "code"));
        ftr_backtrace_tell(finding, event);
        ftr_tell_handled_exception(finding, task, event);
    }
    return finding;
}

/* MPI ends such a process without calling an error handler. */
static struct ftr_finding *report_call_outside_mpi(struct ftr_diagnosis *diagnosis,
                                                   struct ftr_task *task,
                                                   enum ftr_precedence precedence)
{
    const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
    struct ftr_finding *finding = ftr_report_task(diagnosis, "mpi-error", FTR_ERROR, precedence,
                                                  ftr_site_key(task, outcome->inside.site), task);
    const char *caller = ftr_backtrace_caller(finding, task, outcome->end, outcome->inside.site);
    if (finding->count > 1)
        return finding;
    ftr_finding_line(finding, "%s called %s%s %s, and ended there", ftr_phrase_task(task),
                     ftr_phrase_text(outcome->inside.function->name), caller,
                     phrase_outside_mpi(task, outcome));
    if (outcome->finalize.function)
        ftr_finding_site(finding, task, outcome->finalize.site);
    if (ftr_backtrace_is_in_exit(outcome->end))
        ftr_finding_line(finding, "the call came from a static object's destructor or an exit "
                                  "handler, which run after main");
    ftr_backtrace_tell(finding, outcome->end);
    return finding;
}

static struct ftr_finding *report_exit(struct ftr_diagnosis *diagnosis, struct ftr_task *task,
                                       enum ftr_precedence precedence)
{
    const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
    if (ended_outside_mpi(task, outcome))
        return report_call_outside_mpi(diagnosis, task, precedence);
    const struct ftr_call_info *call = outcome->inside.function ? &outcome->inside : &outcome->last;
    uint64_t key = ftr_mix(ftr_line_key(task, call->site), (uint64_t)outcome->exit_status);
    struct ftr_finding *finding =
        ftr_report_task(diagnosis, "early-exit", FTR_ERROR, precedence,
                        ftr_mix(key, ftr_backtrace_key(outcome->end)), task);
    const char *where = ftr_finding_backtrace(finding, task, outcome->end);
    if (finding->count > 1)
        return finding;
    ftr_finding_line(finding, "%s exited with status %d%s", ftr_phrase_task(task),
                     outcome->exit_status, where);
    if (!ftr_task_is_partial(task))
        ftr_finding_add(finding, " without calling MPI_Finalize");
    ftr_finding_site(finding, task, call->site);
    ftr_finding_line(finding, "it was %s", ftr_phrase_whereabouts(diagnosis, task));
    return finding;
}

static struct ftr_finding *report_exec(struct ftr_diagnosis *diagnosis, struct ftr_task *task,
                                       enum ftr_precedence precedence)
{
    const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
    struct ftr_finding *finding = ftr_report_task(diagnosis, "early-exit", FTR_ERROR, precedence,
                                                  ftr_line_key(task, outcome->last.site) + 1, task);
    ftr_finding_site(finding, task, outcome->last.site);
    if (finding->count > 1)
        return finding;
    ftr_finding_line(finding, "%s became the program %s, by exec, without calling MPI_Finalize",
                     ftr_phrase_task(task), ftr_phrase_key(outcome->exec, "path"));
    ftr_finding_line(finding, "it was %s", ftr_phrase_whereabouts(diagnosis, task));
    return finding;
}

static struct ftr_finding *report_failure(struct ftr_diagnosis *diagnosis, struct ftr_task *task,
                                          enum ftr_precedence precedence)
{
    const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
    if (ftr_ended_by_exception(outcome))
        return ftr_report_exception(diagnosis, task, precedence);
    if (ftr_may_have_lost_peer(outcome))
        precedence = FTR_CONSEQUENCE;
    struct ftr_finding *finding =
        outcome->ending == FTR_CRASHED   ? report_crash(diagnosis, task, precedence)
        : outcome->ending == FTR_ABORTED ? report_abort(diagnosis, task, precedence)
        : outcome->left_by_exec          ? report_exec(diagnosis, task, precedence)
        : outcome->ending == FTR_EXITED  ? report_exit(diagnosis, task, precedence)
                                         : report_fatal_error(diagnosis, task, precedence);
    ftr_finding_time(finding, task, outcome->t);
    return finding;
}

static int64_t end_time(const struct ftr_diagnosis *diagnosis, const struct ftr_task *task)
{
    const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
    return ftr_task_time(task,
                         ftr_ended_by_exception(outcome) ? outcome->exception->t : outcome->t);
}

static int by_end_time(const void *left, const void *right, void *diagnosis)
{
    int64_t one = end_time(diagnosis, *(struct ftr_task *const *)left);
    int64_t two = end_time(diagnosis, *(struct ftr_task *const *)right);
    return (one > two) - (one < two);
}

static void conclude(void *self)
{
    struct ftr_diagnosis *diagnosis = ftr_diagnosis_in(self);
    struct ftr_tasks failed = {0}, ended = {0}, running = {0};
    FTR_EACH_TASK (task, diagnosis) {
        const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
        if (ftr_failed_by_itself(diagnosis, task) || ftr_ended_by_exception(outcome) ||
            (outcome->ending == FTR_EXITED && ended_outside_mpi(task, outcome)))
            ftr_tasks_add(&failed, task);
        else if (task->rank >= 0 && ftr_was_killed(outcome))
            ftr_tasks_add(&ended, task);
        else if (task->rank >= 0 && outcome->life == FTR_LIFE_RUNS)
            ftr_tasks_add(&running, task);
    }
    if (failed.count)
        qsort_r(failed.list, failed.count, sizeof(struct ftr_task *), by_end_time, diagnosis);

    struct ftr_finding *first = NULL;
    bool is_cause =
        failed.count && !ftr_may_have_lost_peer(ftr_outcome_of(diagnosis, failed.list[0]));
    FTR_EACH_IN (task, &failed) {
        if (!first)
            first = report_failure(diagnosis, task, FTR_FAILURE);
        else if (is_cause && ftr_may_have_lost_peer(ftr_outcome_of(diagnosis, task)))
            ftr_tasks_add(&ended, task);
        else
            report_failure(diagnosis, task, FTR_CONSEQUENCE);
    }
    if (is_cause) {
        ftr_tell_whereabouts(diagnosis, first, ended.list, ended.count, "was then ended",
                             "were then ended");
        ftr_tell_whereabouts(diagnosis, first, running.list, running.count, "still runs",
                             "still run");
    }
    free(failed.list);
    free(ended.list);
    free(running.list);
}

const struct ftr_check ftr_check_first_failure = {.conclude = conclude};

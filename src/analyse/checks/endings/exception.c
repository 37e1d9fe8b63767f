/* exception: one that nothing caught. The check for the first failure reports those that ended a
 * program, and this one the rest. */
#include "analyse/checks/endings/exception.h"

#include "analyse/findings/backtrace.h"
#include "analyse/findings/check.h"
#include "analyse/findings/exception.h"
#include "analyse/findings/phrases.h"

static const char *phrase_sequel(const struct ftr_outcome *outcome)
{
    if (!ftr_key_int(outcome->exception->body, "fatal", 0))
        return "nothing caught it, but the process went on";
    if (outcome->ending == FTR_CRASHED)
        return ftr_phrase("nothing caught it, and the process died of %s",
                          ftr_phrase_key(outcome->failure, "signal"));
    if (outcome->ending == FTR_ABORTED)
        return ftr_phrase("nothing caught it, and the process then called %s with code %s",
                          ftr_phrase_key(outcome->failure, "function"),
                          ftr_phrase_key(outcome->failure, "code"));
    if (outcome->exited)
        return ftr_phrase("nothing caught it, and the process exited with status %d",
                          outcome->exit_status);
    if (outcome->inside.function && outcome->inside.id == outcome->finalize.id)
        return "nothing caught it, so Python went on to MPI_Finalize, which waits for all ranks; "
               "\"python3 -m mpi4py\" would have ended the job";
    return "nothing caught it";
}

static struct ftr_finding *report(struct ftr_diagnosis *diagnosis, struct ftr_task *task,
                                  enum ftr_severity severity, enum ftr_precedence precedence)
{
    const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
    const struct ftr_item *event = outcome->exception;
    uint64_t key = ftr_mix(ftr_text_key(ftr_phrase_key(event, "type")) + (uint64_t)task->world,
                           ftr_backtrace_key(event));
    /* The deadlock may have begun first, but it follows from the exception. */
    struct ftr_finding *finding = ftr_report_task(
        diagnosis, "exception", severity, outcome->hang ? FTR_CAUSE : precedence, key, task);
    ftr_finding_time(finding, task, event->t);
    if (finding->count == 1) {
        ftr_finding_line(finding, "%s", ftr_finding_exception(finding, task, event));
        ftr_finding_line(finding, "%s", phrase_sequel(outcome));
        ftr_backtrace_tell(finding, event);
    } else {
        ftr_finding_backtrace(finding, task, event);
    }
    return finding;
}

/* Libraries make collective calls as they shut down, and these meet the other ranks' work. */
static void demote_mismatches(struct ftr_diagnosis *diagnosis, const struct ftr_task *task)
{
    const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
    struct ftr_finding *finding;
    for (size_t serial = 0; (finding = ftr_reported_nth(diagnosis, serial)); serial++)
        if (strcmp(finding->kind, "collective-mismatch") == 0 &&
            (outcome->last.entry > outcome->exception->t ||
             (outcome->inside.entry > outcome->exception->t &&
              outcome->inside.id != outcome->finalize.id)))
            finding->precedence = FTR_CONSEQUENCE;
}

struct ftr_finding *ftr_report_exception(struct ftr_diagnosis *diagnosis, struct ftr_task *task,
                                         enum ftr_precedence precedence)
{
    if (precedence == FTR_FAILURE)
        demote_mismatches(diagnosis, task);
    return report(diagnosis, task, FTR_ERROR, precedence);
}

static void conclude(void *self)
{
    struct ftr_diagnosis *diagnosis = ftr_diagnosis_in(self);
    FTR_EACH_TASK (task, diagnosis) {
        const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
        if (outcome->exception && !ftr_ended_by_exception(outcome))
            report(diagnosis, task, ftr_lost_thread_before_hang(outcome) ? FTR_ERROR : FTR_WARNING,
                   FTR_CAUSE);
    }
}

const struct ftr_check ftr_check_exception = {.conclude = conclude};

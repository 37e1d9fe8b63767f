/* failed-exit: a process that shut down properly, but exited with a failing status. */
#include "analyse/findings/backtrace.h"
#include "analyse/findings/check.h"
#include "analyse/findings/exception.h"
#include "analyse/findings/phrases.h"
#include "base/settings/options.h"

/* A silent fault such as a leak makes no program give up, so it explains no status. A failed
 * libfabric operation does, since the program saw it. */
static bool failure_is_explained(const struct ftr_diagnosis *diagnosis)
{
    const struct ftr_finding *finding;
    for (size_t serial = 0; (finding = ftr_reported_nth(diagnosis, serial)); serial++)
        if (finding->severity == FTR_ERROR &&
            (finding->precedence != FTR_FAULT ||
             ftr_is_word(finding->kind, "completion-error busy-close")))
            return true;
    return false;
}

static void report(struct ftr_diagnosis *diagnosis, struct ftr_task *task,
                   enum ftr_severity severity)
{
    const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
    uint64_t key = ftr_mix(ftr_text_key(ftr_phrase("%d %d", outcome->exit_status, task->world)),
                           ftr_backtrace_key(outcome->end));
    struct ftr_finding *finding =
        ftr_report_task(diagnosis, "failed-exit", severity, FTR_FAILURE, key, task);
    ftr_finding_time(finding, task, outcome->t);
    const char *where = ftr_finding_backtrace(finding, task, outcome->end);
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "%s exited with status %d%s", ftr_phrase_task(task),
                     outcome->exit_status, where);
    if (outcome->finalize.function)
        ftr_finding_line(finding, "it had finalized MPI at %s",
                         ftr_finding_site(finding, task, outcome->finalize.site));
    if (severity != FTR_ERROR)
        return;
    ftr_finding_line(finding, "the program chose that status, so its own output may say why");
    if (ftr_backtrace_passes_program(outcome->end))
        ftr_backtrace_tell(finding, outcome->end);
}

static void conclude(void *self)
{
    struct ftr_diagnosis *diagnosis = ftr_diagnosis_in(self);
    bool explained = failure_is_explained(diagnosis), has_ranks = false;
    FTR_EACH_TASK (task, diagnosis)
        has_ranks |= task->rank >= 0;
    FTR_EACH_TASK (task, diagnosis) {
        const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
        if (!outcome->exit_status || outcome->ending != FTR_EXITED ||
            ftr_failed_by_itself(diagnosis, task) || ftr_ended_by_exception(outcome) ||
            (explained && outcome->inside.function))
            continue;
        /* A rank or a script ran this process, and may well have handled its status. */
        bool is_helper = has_ranks && task->rank < 0;
        report(diagnosis, task, explained || is_helper ? FTR_NOTE : FTR_ERROR);
    }
}

const struct ftr_check ftr_check_failed_exit = {.conclude = conclude};

/* A failing exit status of a process that broke no rule of MPI's in leaving. */
#include "analyse/findings/backtrace.h"
#include "analyse/findings/check.h"
#include "analyse/findings/phrases.h"
#include "base/hash.h"
#include "base/intmap.h"
#include "base/settings/options.h"
#include <stdlib.h>

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_intmap ends; /* by task: its `end` event, if the status is a failure */
};

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    struct state *state = self;
    if (ftr_item_is_event(event, "end") && ftr_key_int(event->body, "exit_status", 0) &&
        !ftr_intmap_get(&state->ends, task->index))
        ftr_intmap_put(&state->ends, task->index, ftr_item_copy(event));
}

/* A leak, say, is an error too, but makes no program give up. A call that failed may. */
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
                   const struct ftr_item *end, enum ftr_severity severity)
{
    const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
    const char *line = ftr_backtrace_line(end);
    const char *identity =
        ftr_phrase("%d %d %s", outcome->exit_status, task->world, line ? line : "");
    struct ftr_finding *finding = ftr_report(diagnosis, "failed-exit", severity, FTR_FAILURE,
                                             ftr_hash(0, identity, strlen(identity)));
    ftr_finding_blame(finding, task);
    ftr_finding_time(finding, task, outcome->t);
    finding->tell_count = true;
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "%s exited with status %d", ftr_phrase_task(task),
                     outcome->exit_status);
    if (line)
        ftr_finding_add(finding, " at %s", ftr_finding_site_text(finding, line));
    if (outcome->finalize.function)
        ftr_finding_line(finding, "it had finalized MPI at %s",
                         ftr_finding_site(finding, task, outcome->finalize.site));
    if (severity != FTR_ERROR)
        return;
    ftr_finding_line(finding, "the program chose that status, so its own output may say why");
    if (ftr_backtrace_passes_program(end))
        ftr_backtrace_tell(finding, end);
}

static void conclude(void *self)
{
    struct state *state = self;
    struct ftr_diagnosis *diagnosis = state->diagnosis;
    bool explained = failure_is_explained(diagnosis), has_ranks = false;
    FTR_EACH_TASK (task, diagnosis)
        has_ranks |= task->rank >= 0;
    FTR_EACH_TASK (task, diagnosis) {
        const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
        const struct ftr_item *end = ftr_intmap_get(&state->ends, task->index);
        if (!end || outcome->ending != FTR_EXITED || ftr_failed_by_itself(diagnosis, task) ||
            (explained && outcome->inside.function))
            continue;
        /* A helper's status is the business of the rank or script that ran it. */
        bool is_helper = has_ranks && task->rank < 0;
        report(diagnosis, task, end, explained || is_helper ? FTR_NOTE : FTR_ERROR);
    }
}

static void release(void *self)
{
    ftr_intmap_clear(&((struct state *)self)->ends, free);
}

/* Its name puts it after the other checks of its stage. */
const struct ftr_check ftr_check_failed_exit = {
    .size = sizeof(struct state),
    .watch = {.event = see_event},
    .conclude = conclude,
    .release = release,
};

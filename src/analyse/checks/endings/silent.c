/* silent: processes that left no ending, and of which this host cannot tell whether they run. */
#include "analyse/checks/endings/backlog.h"
#include "analyse/findings/check.h"
#include "analyse/findings/phrases.h"
#include "analyse/findings/tasks.h"
#include <stdlib.h>

static struct ftr_finding *blame(struct ftr_diagnosis *diagnosis, const struct ftr_tasks *tasks,
                                 enum ftr_severity severity)
{
    struct ftr_finding *finding = ftr_report(diagnosis, "silent", severity, FTR_FAILURE, 0);
    const char *host = ftr_common_host(tasks);
    ftr_finding_line(finding, "%s", ftr_blame_tasks(finding, tasks));
    if (host && tasks->list[0]->rank >= 0)
        ftr_finding_add(finding, " on %s", ftr_phrase_text(host));
    return finding;
}

static void report_quiet(struct ftr_diagnosis *diagnosis, const struct ftr_tasks *quiet)
{
    struct ftr_finding *finding = blame(diagnosis, quiet, FTR_NOTE);
    ftr_finding_add(finding, " may or may not still run");
    ftr_finding_line(finding, "an idle rank sends the run's folder a sign of life only now and "
                              "then, and none is due yet");
}

/* True if others were heard from well after the last of these. */
static bool others_went_on(const struct ftr_diagnosis *diagnosis, const struct ftr_tasks *silent)
{
    int64_t last = INT64_MIN;
    FTR_EACH_IN (task, silent) {
        const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
        int64_t time = ftr_task_time(task, outcome->t + outcome->lag + FTR_LONG_NS);
        last = time > last ? time : last;
    }
    FTR_EACH_TASK (task, diagnosis)
        if (ftr_task_time(task, ftr_outcome_of(diagnosis, task)->t) > last)
            return true;
    return false;
}

static void report_overdue(struct ftr_diagnosis *diagnosis, const struct ftr_tasks *silent)
{
    bool lost = true, one = silent->count == 1;
    FTR_EACH_IN (task, silent)
        lost &= ftr_outcome_of(diagnosis, task)->life == FTR_LIFE_LOST;
    struct ftr_finding *finding = blame(diagnosis, silent, lost ? FTR_ERROR : FTR_WARNING);
    ftr_finding_add(finding, " fell silent after %s",
                    ftr_phrase_duration(ftr_outcome_of(diagnosis, silent->list[0])->t));
    if (ftr_is_whole_host(diagnosis, silent) && others_went_on(diagnosis, silent))
        ftr_tell_of_lost_host(finding);
    else
        ftr_finding_line(finding,
                         "%s may be dead, as by SIGKILL, or stopped, or cut off from the run's "
                         "folder by a slow file server",
                         one ? "it" : "they");
    ftr_finding_line(finding, "that cannot be told from here: `fitrace diagnose` on %s can",
                     ftr_phrase_host(silent->list[0]));
    ftr_backlog_tell(finding, silent, ftr_backlogs_find(diagnosis));
    ftr_tell_whereabouts(diagnosis, finding, silent->list, silent->count, "was last seen",
                         "were last seen");
    for (size_t index = 0; index < silent->count && index < FTR_MAX_SITES; index++) {
        const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, silent->list[index]);
        ftr_finding_site(finding, silent->list[index],
                         outcome->inside.function ? outcome->inside.site : outcome->last.site);
    }
}

static void conclude(void *self)
{
    struct ftr_diagnosis *diagnosis = ftr_diagnosis_in(self);
    struct ftr_tasks quiet = {0}, overdue = {0};
    FTR_EACH_TASK (task, diagnosis) {
        const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
        if (outcome->ending == FTR_RUNNING && outcome->life != FTR_LIFE_RUNS)
            ftr_tasks_add(outcome->life == FTR_LIFE_QUIET ? &quiet : &overdue, task);
    }
    if (overdue.count)
        report_overdue(diagnosis, &overdue);
    if (quiet.count)
        report_quiet(diagnosis, &quiet);
    free(quiet.list);
    free(overdue.list);
}

const struct ftr_check ftr_check_silent = {.conclude = conclude};

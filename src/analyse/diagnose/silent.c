/* silent: processes that left no ending, and of which this host cannot tell whether they run. */
#include "analyse/diagnose/backlog.h"
#include "analyse/diagnose/fate.h"
#include "analyse/diagnose/words.h"
#include <stdlib.h>

enum {
    MAX_SITES = 64
};

static struct ftr_finding *blame(struct ftr_diagnosis *diagnosis, const struct ftr_parties *parties,
                                 enum ftr_severity severity)
{
    struct ftr_finding *finding = ftr_report(diagnosis, "silent", severity, FTR_FAILURE, 0);
    for (size_t index = 0; index < parties->count; index++)
        if (parties->list[index]->world == parties->list[0]->world)
            ftr_finding_blame(finding, parties->list[index]);
    const char *host = ftr_common_host(parties);
    ftr_finding_line(finding, "%s",
                     parties->count == 1 ? ftr_say_party(parties->list[0])
                                         : ftr_say_ranks(finding->ranks, finding->rank_count));
    if (host && parties->list[0]->rank >= 0)
        ftr_finding_add(finding, " on %s", ftr_say_text(host));
    return finding;
}

static void report_quiet(struct ftr_diagnosis *diagnosis, const struct ftr_parties *quiet)
{
    struct ftr_finding *finding = blame(diagnosis, quiet, FTR_NOTE);
    ftr_finding_add(finding, " may or may not still run");
    ftr_finding_line(finding, "an idle rank sends the run's folder a sign of life only now and "
                              "then, and none is due yet");
}

/* True if others were heard from well after the last of these. */
static bool others_went_on(const struct ftr_diagnosis *diagnosis, const struct ftr_parties *silent)
{
    int64_t last = INT64_MIN;
    for (size_t index = 0; index < silent->count; index++) {
        const struct ftr_fate *fate = ftr_fate_of(diagnosis, silent->list[index]);
        int64_t time = ftr_party_time(silent->list[index], fate->t + fate->lag + FTR_LONG_NS);
        last = time > last ? time : last;
    }
    FTR_EACH_PARTY (party, diagnosis)
        if (ftr_party_time(party, ftr_fate_of(diagnosis, party)->t) > last)
            return true;
    return false;
}

static void report_overdue(struct ftr_diagnosis *diagnosis, const struct ftr_parties *silent)
{
    bool lost = true, one = silent->count == 1;
    for (size_t index = 0; index < silent->count; index++)
        lost &= ftr_fate_of(diagnosis, silent->list[index])->life == FTR_LIFE_LOST;
    struct ftr_finding *finding = blame(diagnosis, silent, lost ? FTR_ERROR : FTR_WARNING);
    ftr_finding_add(finding, " fell silent after %s",
                    ftr_say_duration(ftr_fate_of(diagnosis, silent->list[0])->t));
    if (ftr_is_whole_host(diagnosis, silent) && others_went_on(diagnosis, silent))
        ftr_tell_of_lost_host(finding);
    else
        ftr_finding_line(finding,
                         "%s may be dead, as by SIGKILL, or stopped, or cut off from the run's "
                         "folder by a slow file server",
                         one ? "it" : "they");
    ftr_finding_line(finding, "that cannot be told from here: `fitrace diagnose` on %s can",
                     ftr_say_text(ftr_reader_process(silent->list[0]->reader)->host));
    struct ftr_backlog *backlogs = ftr_backlogs_find(diagnosis);
    ftr_backlog_tell(finding, silent, backlogs);
    ftr_backlogs_free(backlogs, ftr_replay_party_count(ftr_diagnosis_replay(diagnosis)));
    ftr_tell_whereabouts(diagnosis, finding, silent->list, silent->count, "was last seen",
                         "were last seen");
    for (size_t index = 0; index < silent->count && index < MAX_SITES; index++) {
        const struct ftr_fate *fate = ftr_fate_of(diagnosis, silent->list[index]);
        ftr_finding_site(finding, silent->list[index],
                         fate->inside.function ? fate->inside.site : fate->last.site);
    }
}

static void conclude(void *self)
{
    struct ftr_diagnosis *diagnosis = ftr_diagnosis_in(self);
    struct ftr_parties quiet = {0}, overdue = {0};
    FTR_EACH_PARTY (party, diagnosis) {
        const struct ftr_fate *fate = ftr_fate_of(diagnosis, party);
        if (fate->ending == FTR_RUNNING && fate->life != FTR_LIFE_RUNS)
            ftr_parties_add(fate->life == FTR_LIFE_QUIET ? &quiet : &overdue, party);
    }
    if (overdue.count)
        report_overdue(diagnosis, &overdue);
    if (quiet.count)
        report_quiet(diagnosis, &quiet);
    free(quiet.list);
    free(overdue.list);
}

FTR_CHECK(silent) = {.stage = FTR_STAGE_ENDINGS, .conclude = conclude};

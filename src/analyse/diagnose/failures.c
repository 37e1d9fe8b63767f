/* Who failed first: a crash, an abort, an MPI error or an early exit, told apart from what
 * followed. */
#include "analyse/diagnose/backtrace.h"
#include "analyse/diagnose/errors.h"
#include "analyse/diagnose/fate.h"
#include "analyse/diagnose/words.h"
#include "base/hash.h"
#include <stdlib.h>

static struct ftr_finding *report_fatal_error(struct ftr_diagnosis *diagnosis,
                                              struct ftr_party *party, const struct ftr_item *event,
                                              enum ftr_precedence precedence)
{
    const char *kind;
    struct ftr_finding *finding = ftr_better_account(diagnosis, party, event, &kind);
    if (finding) {
        if (finding->precedence != FTR_CAUSE || !strstr(finding->message.data, "ended the job")) {
            ftr_finding_line(finding, "%s in %s at %s on %s ended the job",
                             ftr_say_key(event, "class"), ftr_say_key(event, "function"),
                             ftr_finding_site(finding, party, ftr_key_word(event->body, "at")),
                             ftr_say_party(party));
            finding->precedence = FTR_CAUSE;
        }
        return finding;
    }
    finding = ftr_report(diagnosis, kind, FTR_ERROR, precedence, ftr_error_key(party, event));
    ftr_finding_blame(finding, party);
    finding->tell_count = true;
    if (finding->count == 1)
        ftr_tell_error(finding, party, event);
    return finding;
}

static void tell_crash(struct ftr_finding *finding, const struct ftr_party *party,
                       const struct ftr_fate *fate, const char *site)
{
    const struct ftr_item *event = fate->failure;
    ftr_finding_line(finding, "%s crashed with %s", ftr_say_party(party),
                     ftr_say_key(event, "signal"));
    if (site)
        ftr_finding_add(finding, " at %s", ftr_finding_site_text(finding, site));
    if (ftr_has_key(event, "cause"))
        ftr_finding_add(finding, ": %s", ftr_say_key(event, "cause"));
    if (ftr_has_key(event, "address"))
        ftr_finding_line(finding, "the faulting address was %s (%s)", ftr_say_key(event, "address"),
                         ftr_say_key(event, "code"));
    if (ftr_has_key(event, "sender"))
        ftr_finding_line(finding, "process %s sent the signal", ftr_say_key(event, "sender"));
    if (fate->inside.function && fate->inside.thread == ftr_key_int(event->body, "thread", -1)) {
        ftr_finding_site(finding, party, fate->inside.site);
        ftr_finding_line(finding, "it was inside %s", ftr_say_call(party, &fate->inside));
    } else if (fate->last.function) {
        ftr_finding_line(finding, "its last MPI call, queries aside, was %s",
                         ftr_say_call(party, &fate->last));
    }
    ftr_backtrace_tell(finding, event);
}

static struct ftr_finding *report_crash(struct ftr_diagnosis *diagnosis, struct ftr_party *party,
                                        enum ftr_precedence precedence)
{
    const struct ftr_fate *fate = ftr_fate_of(diagnosis, party);
    const char *site = ftr_backtrace_site(fate->failure);
    const char *identity =
        ftr_say("%s %s %d", ftr_say_key(fate->failure, "signal"), site ? site : "", party->world);
    struct ftr_finding *finding = ftr_report(diagnosis, "crash", FTR_ERROR, precedence,
                                             ftr_hash(0, identity, strlen(identity)));
    ftr_finding_blame(finding, party);
    finding->tell_count = true;
    if (finding->count == 1)
        tell_crash(finding, party, fate, site);
    return finding;
}

static struct ftr_finding *report_abort(struct ftr_diagnosis *diagnosis, struct ftr_party *party,
                                        enum ftr_precedence precedence)
{
    const struct ftr_item *event = ftr_fate_of(diagnosis, party)->failure;
    uint64_t site = ftr_key_word(event->body, "at");
    struct ftr_finding *finding =
        ftr_report(diagnosis, "abort", FTR_ERROR, precedence, ftr_site_key(party, site));
    ftr_finding_blame(finding, party);
    finding->tell_count = true;
    if (finding->count == 1) {
        ftr_finding_line(finding, "%s called %s at %s with code %s", ftr_say_party(party),
                         ftr_say_key(event, "function"), ftr_finding_site(finding, party, site),
                         ftr_say_key(event, "code"));
        ftr_backtrace_tell(finding, event);
    }
    return finding;
}

static struct ftr_finding *report_exit(struct ftr_diagnosis *diagnosis, struct ftr_party *party,
                                       enum ftr_precedence precedence)
{
    const struct ftr_fate *fate = ftr_fate_of(diagnosis, party);
    const struct ftr_moment *call = fate->inside.function ? &fate->inside : &fate->last;
    uint64_t key = ftr_mix(ftr_site_key(party, call->site), (uint64_t)fate->exit_status);
    struct ftr_finding *finding = ftr_report(diagnosis, "early-exit", FTR_ERROR, precedence, key);
    ftr_finding_blame(finding, party);
    finding->tell_count = true;
    if (finding->count == 1) {
        ftr_finding_line(finding, "%s exited with status %d%s", ftr_say_party(party),
                         fate->exit_status,
                         ftr_party_is_partial(party) ? "" : " without calling MPI_Finalize");
        ftr_finding_site(finding, party, call->site);
        ftr_finding_line(finding, "it was %s", ftr_say_whereabouts(diagnosis, party));
    }
    return finding;
}

static struct ftr_finding *report_failure(struct ftr_diagnosis *diagnosis, struct ftr_party *party,
                                          enum ftr_precedence precedence)
{
    const struct ftr_fate *fate = ftr_fate_of(diagnosis, party);
    if (ftr_may_be_echo(fate))
        precedence = FTR_CONSEQUENCE;
    struct ftr_finding *finding =
        fate->ending == FTR_CRASHED   ? report_crash(diagnosis, party, precedence)
        : fate->ending == FTR_ABORTED ? report_abort(diagnosis, party, precedence)
        : fate->ending == FTR_EXITED
            ? report_exit(diagnosis, party, precedence)
            : report_fatal_error(diagnosis, party, fate->failure, precedence);
    ftr_finding_time(finding, party, fate->t);
    return finding;
}

static int64_t end_time(const struct ftr_diagnosis *diagnosis, const struct ftr_party *party)
{
    return ftr_party_time(party, ftr_fate_of(diagnosis, party)->t);
}

static int by_end_time(const void *left, const void *right, void *diagnosis)
{
    int64_t one = end_time(diagnosis, *(struct ftr_party *const *)left);
    int64_t two = end_time(diagnosis, *(struct ftr_party *const *)right);
    return (one > two) - (one < two);
}

static void report_failures(struct ftr_diagnosis *diagnosis)
{
    struct ftr_parties failed = {0}, ended = {0}, running = {0};
    FTR_EACH_PARTY (party, diagnosis) {
        enum ftr_ending ending = ftr_ending_of(diagnosis, party);
        if (ftr_failed_by_itself(diagnosis, party))
            ftr_parties_add(&failed, party);
        else if (party->rank >= 0 && (ending == FTR_SIGNALLED || ending == FTR_VANISHED))
            ftr_parties_add(&ended, party);
        else if (party->rank >= 0 && ending == FTR_RUNNING)
            ftr_parties_add(&running, party);
    }
    if (failed.count)
        qsort_r(failed.list, failed.count, sizeof(struct ftr_party *), by_end_time, diagnosis);

    struct ftr_finding *first = NULL;
    for (size_t index = 0; index < failed.count; index++) {
        struct ftr_party *party = failed.list[index];
        if (!first)
            first = report_failure(diagnosis, party, FTR_FAILURE);
        else if (ftr_may_be_echo(ftr_fate_of(diagnosis, party)) &&
                 !ftr_may_be_echo(ftr_fate_of(diagnosis, failed.list[0])))
            ftr_parties_add(&ended, party);
        else
            report_failure(diagnosis, party, FTR_CONSEQUENCE);
    }
    if (first && !ftr_may_be_echo(ftr_fate_of(diagnosis, failed.list[0]))) {
        ftr_tell_whereabouts(diagnosis, first, ended.list, ended.count, "was then ended",
                             "were then ended");
        ftr_tell_whereabouts(diagnosis, first, running.list, running.count, "still runs",
                             "still run");
    }
    free(failed.list);
    free(ended.list);
    free(running.list);
}

/* MPI ends such a process without calling an error handler. */
static void report_late_call(struct ftr_diagnosis *diagnosis, struct ftr_party *party,
                             const struct ftr_fate *fate)
{
    struct ftr_finding *finding = ftr_report(diagnosis, "mpi-error", FTR_ERROR, FTR_FAILURE,
                                             ftr_site_key(party, fate->inside.site));
    ftr_finding_blame(finding, party);
    finding->tell_count = true;
    if (finding->count > 1)
        return;
    ftr_finding_site(finding, party, fate->inside.site);
    ftr_finding_line(finding, "%s called %s after MPI_Finalize at %s, and ended there",
                     ftr_say_party(party), ftr_say_call(party, &fate->inside),
                     ftr_finding_site(finding, party, fate->finalize.site));
}

static void report_statuses(struct ftr_diagnosis *diagnosis)
{
    FTR_EACH_PARTY (party, diagnosis) {
        const struct ftr_fate *fate = ftr_fate_of(diagnosis, party);
        if (fate->ending != FTR_EXITED || !fate->exit_status || !fate->finalize.function)
            continue;
        if (fate->inside.function && fate->inside.entry > fate->finalize.exit && !fate->sessions) {
            report_late_call(diagnosis, party, fate);
            continue;
        }
        uint64_t key = ftr_mix((uint64_t)fate->exit_status, (uint64_t)party->world);
        struct ftr_finding *finding =
            ftr_report(diagnosis, "early-exit", FTR_NOTE, FTR_FAILURE, key);
        ftr_finding_blame(finding, party);
        finding->tell_count = true;
        if (finding->count == 1)
            ftr_finding_line(
                finding, "%s finalized MPI at %s, then exited with status %d", ftr_say_party(party),
                ftr_finding_site(finding, party, fate->finalize.site), fate->exit_status);
    }
}

static void conclude(void *self)
{
    report_failures(ftr_diagnosis_in(self));
    report_statuses(ftr_diagnosis_in(self));
}

FTR_CHECK(failures) = {.stage = FTR_STAGE_ENDINGS, .conclude = conclude};

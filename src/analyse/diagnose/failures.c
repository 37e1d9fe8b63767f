/* Who failed first: a crash, an abort, an MPI error or an early exit, told apart from what
 * followed. */
#include "analyse/diagnose/backtrace.h"
#include "analyse/diagnose/fate.h"
#include "analyse/diagnose/words.h"
#include "analyse/intmap.h"
#include "base/hash.h"
#include "base/options.h"
#include <stdlib.h>

enum {
    RECENT_CALLS = 3, /* an error so close to a bad end is taken for its cause */
};

static const int64_t RECENT_NS = 10 * FTR_LONG_NS; /* and so close to a crash or an exit */

/* The errors that one line of one process was handed back. */
struct returned {
    struct ftr_party *party;
    struct ftr_item *event; /* the latest */
    uint64_t count, calls_before;
};

struct failures {
    struct ftr_diagnosis *diagnosis;
    struct ftr_intmap returned;
    struct ftr_intmap takers; /* by line and class: how many processes were handed that error */
};

static void see_event(void *self, struct ftr_party *party, const struct ftr_item *event)
{
    struct failures *state = self;
    if (!ftr_item_is_event(event, "error") || ftr_key_int(event->body, "fatal", 0) ||
        ftr_value_get(event->body, "class").tag == FTR_VALUE_NULL)
        return;
    uint64_t key = (uint64_t)party->index << 32 | (uint32_t)ftr_key_word(event->body, "at");
    struct returned *returned = ftr_intmap_obtain(&state->returned, key, sizeof(*returned));
    free(returned->event);
    *returned = (struct returned){party, ftr_item_copy(event), returned->count + 1,
                                  ftr_fate_of(state->diagnosis, party)->calls};
}

static const char *field(const struct ftr_item *event, const char *key)
{
    return ftr_say_value(ftr_value_get(event->body, key));
}

static bool has(const struct ftr_item *event, const char *key)
{
    return ftr_value_get(event->body, key).tag != FTR_VALUE_NULL;
}

static bool is_class(const struct ftr_item *event, const char *classes)
{
    return ftr_is_word(field(event, "class"), classes);
}

/* The finding of another check that says more about this error, if there is one. MPI may raise a
 * fault of one-sided or collective calls in a later call, or on another rank. */
static struct ftr_finding *better_account(struct ftr_diagnosis *diagnosis, struct ftr_party *party,
                                          const struct ftr_item *event, const char **kind)
{
    *kind = "mpi-error";
    if (is_class(event, "MPI_ERR_TRUNCATE"))
        *kind = "truncation";
    else if (is_class(event, "MPI_ERR_RMA_SYNC MPI_ERR_RMA_RANGE MPI_ERR_RMA_CONFLICT"))
        *kind = "rma-sync";
    else
        return NULL;
    uint64_t at = ftr_key_word(event->body, "at");
    uint64_t site = has(event, "posted_at") ? ftr_key_word(event->body, "posted_at") : at;
    struct ftr_finding *finding = ftr_reported_at(diagnosis, *kind, party, site);
    const struct ftr_function *function = ftr_reader_site_function(party->reader, site);
    bool is_receive = function && ftr_shape_of(party, function)->roles & FTR_ROLE(receive);
    if (finding || is_receive)
        return finding;
    finding = ftr_reported(diagnosis, *kind, FTR_ERROR);
    if (!finding && is_class(event, "MPI_ERR_TRUNCATE"))
        finding = ftr_reported(diagnosis, "collective-mismatch", FTR_ERROR);
    return finding;
}

static uint64_t error_key(const struct ftr_party *party, const struct ftr_item *event)
{
    const char *class = field(event, "class");
    return ftr_hash(ftr_site_key(party, ftr_key_word(event->body, "at")), class, strlen(class));
}

static void tell_error(struct ftr_finding *finding, const struct ftr_party *party,
                       const struct ftr_item *event)
{
    ftr_finding_line(finding, "%s at %s failed with %s on %s", field(event, "function"),
                     ftr_finding_site(finding, party, ftr_key_word(event->body, "at")),
                     field(event, "class"), ftr_say_party(party));
    if (has(event, "posted_at"))
        ftr_finding_line(finding, "the request that failed was started at %s",
                         ftr_finding_site(finding, party, ftr_key_word(event->body, "posted_at")));
    char *message = ftr_value_text(ftr_value_get(event->body, "message"));
    if (message && *message) {
        /* MPICH's text is a stack of lines, with the most specific one last. */
        size_t size = strlen(message);
        while (size > 1 && message[size - 1] == '\n')
            message[--size] = '\0';
        const char *last = strrchr(message, '\n');
        ftr_finding_line(finding, "MPI says: %s", ftr_say_text(last ? last + 1 : message));
    }
    free(message);
}

static struct ftr_finding *report_fatal_error(struct ftr_diagnosis *diagnosis,
                                              struct ftr_party *party, const struct ftr_item *event,
                                              enum ftr_precedence precedence)
{
    const char *kind;
    struct ftr_finding *finding = better_account(diagnosis, party, event, &kind);
    if (finding) {
        if (finding->precedence != FTR_CAUSE || !strstr(finding->message.data, "ended the job")) {
            ftr_finding_line(finding, "%s in %s at %s on %s ended the job", field(event, "class"),
                             field(event, "function"),
                             ftr_finding_site(finding, party, ftr_key_word(event->body, "at")),
                             ftr_say_party(party));
            finding->precedence = FTR_CAUSE;
        }
        return finding;
    }
    finding = ftr_report(diagnosis, kind, FTR_ERROR, precedence, error_key(party, event));
    ftr_finding_blame(finding, party);
    finding->tell_count = true;
    if (finding->count == 1)
        tell_error(finding, party, event);
    return finding;
}

static void tell_crash(struct ftr_finding *finding, const struct ftr_party *party,
                       const struct ftr_fate *fate, const char *site)
{
    const struct ftr_item *event = fate->failure;
    ftr_finding_line(finding, "%s crashed with %s", ftr_say_party(party), field(event, "signal"));
    if (site)
        ftr_finding_add(finding, " at %s", ftr_finding_site_text(finding, site));
    if (has(event, "cause"))
        ftr_finding_add(finding, ": %s", field(event, "cause"));
    if (has(event, "address"))
        ftr_finding_line(finding, "the faulting address was %s (%s)", field(event, "address"),
                         field(event, "code"));
    if (has(event, "sender"))
        ftr_finding_line(finding, "process %s sent the signal", field(event, "sender"));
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
        ftr_say("%s %s %d", field(fate->failure, "signal"), site ? site : "", party->world);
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
                         field(event, "function"), ftr_finding_site(finding, party, site),
                         field(event, "code"));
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

static int *takers_of(struct failures *state, const struct returned *returned)
{
    return ftr_intmap_obtain(&state->takers, error_key(returned->party, returned->event),
                             sizeof(int));
}

static uint64_t roles_of_failed_call(const struct returned *returned)
{
    const struct ftr_function *function = ftr_reader_site_function(
        returned->party->reader, ftr_key_word(returned->event->body, "at"));
    return function ? ftr_shape_of(returned->party, function)->roles : 0;
}

/* A program that quits may first tell the others why, and a transfer that failed leaves its partner
 * waiting. Any other error, such as a restart file that is absent, was survived once the process
 * has communicated again. It leads to a deadlock only by sending some ranks down another path. */
static bool explains_ending(struct failures *state, const struct returned *returned)
{
    const uint64_t transfers = FTR_ROLE(send) | FTR_ROLE(receive) | FTR_ROLE(start) |
                               FTR_ROLE(wait) | FTR_ROLE(test) | FTR_PATTERN_ROLES |
                               FTR_ROLE(rma_sync);
    struct ftr_party *party = returned->party;
    const struct ftr_fate *fate = ftr_fate_of(state->diagnosis, party);
    uint64_t roles = roles_of_failed_call(returned), calls = fate->calls - returned->calls_before;
    bool survived = !(roles & transfers) && calls > ((roles & FTR_COMMUNICATION_ROLES) != 0);
    bool failed = ftr_failed_by_itself(state->diagnosis, party) ||
                  (fate->ending == FTR_EXITED && fate->exit_status);
    if (calls > RECENT_CALLS)
        return false;
    if (failed && ftr_since(fate->t, returned->event->t) < RECENT_NS)
        return !survived || fate->ending != FTR_CRASHED;
    if (survived || !ftr_reported(state->diagnosis, "deadlock", FTR_ERROR))
        return false;
    return roles & transfers || (fate->hang && *takers_of(state, returned) <
                                                   ftr_reader_process(party->reader)->world_size);
}

/* An error that was handed to the program is its own business, unless things went wrong next. */
static void report_returned(struct failures *state, const struct returned *returned)
{
    struct ftr_diagnosis *diagnosis = state->diagnosis;
    struct ftr_party *party = returned->party;
    const char *kind;
    if (better_account(diagnosis, party, returned->event, &kind))
        return;
    bool is_cause = explains_ending(state, returned);
    struct ftr_finding *finding = ftr_report(diagnosis, kind, is_cause ? FTR_ERROR : FTR_NOTE,
                                             FTR_CAUSE, error_key(party, returned->event) + 1);
    ftr_finding_blame(finding, party);
    ftr_finding_time(finding, party, returned->event->t);
    if (finding->count == 1) {
        tell_error(finding, party, returned->event);
        ftr_finding_line(finding, "the error was returned to the program%s",
                         is_cause ? ", which failed or hung soon after" : "");
    }
    finding->tell_count = true;
    finding->count += returned->count - 1;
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
    struct failures *state = self;
    report_failures(state->diagnosis);
    report_statuses(state->diagnosis);
    const struct returned *returned;
    for (uint32_t at = 0; (returned = ftr_intmap_next(&state->returned, &at));)
        ++*takers_of(state, returned);
    for (uint32_t at = 0; (returned = ftr_intmap_next(&state->returned, &at));)
        report_returned(state, returned);
}

static void free_returned(void *returned)
{
    free(((struct returned *)returned)->event);
    free(returned);
}

static void release(void *self)
{
    ftr_intmap_clear(&((struct failures *)self)->returned, free_returned);
    ftr_intmap_clear(&((struct failures *)self)->takers, free);
}

FTR_CHECK(failures) = {
    .stage = FTR_STAGE_ENDINGS,
    .size = sizeof(struct failures),
    .watch = {.event = see_event},
    .conclude = conclude,
    .release = release,
};

/* Who failed first: a crash, an abort, an MPI error or an early exit, told apart from what
 * followed. */
#include "analyse/diagnose/backtrace.h"
#include "analyse/diagnose/errors.h"
#include "analyse/diagnose/fate.h"
#include "analyse/diagnose/words.h"
#include "base/hash.h"
#include <stdlib.h>

struct last_items {
    struct ftr_moment call; /* queries too */
    struct ftr_item *end;
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct last_items *last; /* for each party */
};

/* The line tells apart the calls that a library makes for the program. */
static uint64_t key_with_line(uint64_t key, const struct ftr_item *event)
{
    const char *line = ftr_backtrace_line(event);
    return line ? ftr_hash(key, line, strlen(line)) : key;
}

static struct ftr_finding *report_fatal_error(struct ftr_diagnosis *diagnosis,
                                              struct ftr_party *party, const struct ftr_item *event,
                                              enum ftr_precedence precedence)
{
    const char *kind;
    struct ftr_finding *finding = ftr_better_account(diagnosis, party, event, &kind);
    if (finding) {
        if (finding->precedence != FTR_CAUSE || !strstr(finding->message.data, "ended the job")) {
            ftr_finding_line(
                finding, "%s in %s at %s on %s ended the job", ftr_say_key(event, "class"),
                ftr_say_key(event, "function"),
                ftr_backtrace_caller(finding, party, event, ftr_key_word(event->body, "at")),
                ftr_say_party(party));
            finding->precedence = FTR_CAUSE;
        }
        return finding;
    }
    finding = ftr_report(diagnosis, kind, FTR_ERROR, precedence,
                         key_with_line(ftr_error_key(party, event), event));
    ftr_finding_blame(finding, party);
    finding->tell_count = true;
    if (finding->count == 1)
        ftr_tell_error(finding, party, event);
    return finding;
}

/* True if it failed in a call that came before MPI_Init or after MPI_Finalize. */
static bool ended_outside_mpi(struct ftr_party *party, const struct ftr_fate *fate)
{
    if (!fate->inside.function || fate->sessions ||
        (fate->ending == FTR_EXITED && !fate->exit_status))
        return false;
    if (fate->finalize.function && fate->has_world)
        return fate->inside.entry > fate->finalize.exit && fate->inside.id != fate->finalize.id;
    /* MPI's tool interface has a start of its own. */
    return !fate->has_world && !ftr_party_is_partial(party) &&
           !(ftr_shape_of(party, fate->inside.function)->roles & FTR_ROLE(session)) &&
           strncmp(fate->inside.function->name, "MPI_T_", strlen("MPI_T_")) != 0;
}

/* "before MPI_Init" or "after MPI_Finalize at a.c:9", if the call that never returned came then. */
static const char *say_outside_mpi(struct ftr_party *party, const struct ftr_fate *fate)
{
    if (!ended_outside_mpi(party, fate))
        return NULL;
    if (!fate->has_world)
        return "before MPI_Init";
    return ftr_say("after MPI_Finalize at %s", ftr_say_site(party, fate->finalize.site));
}

/* The bindings of mpif.h store the result through their last argument, and nothing checks that the
 * caller passed one. In mpi_f08 it is optional. */
static bool suggests_missing_ierror(const struct ftr_party *party, const struct ftr_fate *fate,
                                    const struct ftr_moment *call)
{
    const struct ftr_item *event = fate->failure;
    if (!call->function || fate->inside.function || ftr_has_key(event, "sender") ||
        ftr_has_key(event, "cause") || ftr_value_is(ftr_value_get(event->body, "access"), "read"))
        return false;
    const char *site = ftr_backtrace_site(event), *at = ftr_reader_site(party->reader, call->site);
    return site && at && strcmp(site, at) == 0 && ftr_backtrace_begins_in_mpif_binding(event);
}

static void tell_crash(struct ftr_finding *finding, struct ftr_party *party,
                       const struct ftr_fate *fate, const struct ftr_moment *last_call)
{
    const struct ftr_item *event = fate->failure;
    const char *site = ftr_backtrace_site(event);
    ftr_finding_line(finding, "%s crashed with %s", ftr_say_party(party),
                     ftr_say_key(event, "signal"));
    if (site)
        ftr_finding_add(finding, " at %s", ftr_finding_site_text(finding, site));
    if (ftr_has_key(event, "cause"))
        ftr_finding_add(finding, ": %s", ftr_say_key(event, "cause"));
    else if (ftr_backtrace_abort_reason(event))
        ftr_finding_add(finding, ": %s", ftr_backtrace_abort_reason(event));
    if (ftr_has_key(event, "address"))
        ftr_finding_line(finding, "the faulting address was %s (%s)", ftr_say_key(event, "address"),
                         ftr_say_key(event, "code"));
    if (ftr_has_key(event, "sender"))
        ftr_finding_line(finding, "process %s sent the signal", ftr_say_key(event, "sender"));
    bool in_call =
        fate->inside.function && fate->inside.thread == ftr_key_int(event->body, "thread", -1);
    if (in_call && ftr_shape_of(party, fate->inside.function)->roles & FTR_ROLE(abort)) {
        ftr_finding_line(finding, "a handler of that signal then called %s",
                         ftr_say_text(fate->inside.function->name));
    } else if (in_call) {
        ftr_finding_site(finding, party, fate->inside.site);
        ftr_finding_line(finding, "it was inside %s", ftr_say_call(party, &fate->inside));
        const char *when = say_outside_mpi(party, fate);
        if (when)
            ftr_finding_add(finding, ", called %s", when);
    } else if (suggests_missing_ierror(party, fate, last_call)) {
        const char *name = ftr_say_text(last_call->function->name);
        ftr_finding_line(finding, "that is in MPI's Fortran binding, just after %s had returned",
                         name);
        ftr_finding_line(finding,
                         "likely cause: the call of %s lacks an argument, most often ierror", name);
    } else if (fate->last.function) {
        ftr_finding_line(finding, "its last MPI call, queries aside, was %s",
                         ftr_say_call(party, &fate->last));
    }
    ftr_backtrace_tell(finding, event);
}

static struct ftr_finding *report_crash(const struct state *state, struct ftr_party *party,
                                        enum ftr_precedence precedence)
{
    struct ftr_diagnosis *diagnosis = state->diagnosis;
    const struct ftr_fate *fate = ftr_fate_of(diagnosis, party);
    const char *site = ftr_backtrace_site(fate->failure);
    const char *identity =
        ftr_say("%s %s %d", ftr_say_key(fate->failure, "signal"), site ? site : "", party->world);
    struct ftr_finding *finding = ftr_report(diagnosis, "crash", FTR_ERROR, precedence,
                                             ftr_hash(0, identity, strlen(identity)));
    ftr_finding_blame(finding, party);
    finding->tell_count = true;
    if (finding->count == 1)
        tell_crash(finding, party, fate, &state->last[party->index].call);
    return finding;
}

static struct ftr_finding *report_abort(struct ftr_diagnosis *diagnosis, struct ftr_party *party,
                                        enum ftr_precedence precedence)
{
    const struct ftr_item *event = ftr_fate_of(diagnosis, party)->failure;
    uint64_t site = ftr_key_word(event->body, "at");
    struct ftr_finding *finding = ftr_report(diagnosis, "abort", FTR_ERROR, precedence,
                                             key_with_line(ftr_site_key(party, site), event));
    ftr_finding_blame(finding, party);
    finding->tell_count = true;
    if (finding->count == 1) {
        ftr_finding_line(finding, "%s called %s at %s with code %s", ftr_say_party(party),
                         ftr_say_key(event, "function"),
                         ftr_backtrace_caller(finding, party, event, site),
                         ftr_say_key(event, "code"));
        ftr_backtrace_tell(finding, event);
    }
    return finding;
}

/* MPI ends such a process without calling an error handler. */
static struct ftr_finding *report_call_outside_mpi(const struct state *state,
                                                   struct ftr_party *party,
                                                   enum ftr_precedence precedence)
{
    const struct ftr_fate *fate = ftr_fate_of(state->diagnosis, party);
    const struct ftr_item *end = state->last[party->index].end;
    struct ftr_finding *finding = ftr_report(state->diagnosis, "mpi-error", FTR_ERROR, precedence,
                                             ftr_site_key(party, fate->inside.site));
    ftr_finding_blame(finding, party);
    finding->tell_count = true;
    if (finding->count > 1)
        return finding;
    const char *caller = ftr_backtrace_caller(finding, party, end, fate->inside.site);
    ftr_finding_line(finding, "%s called %s at %s %s, and ended there", ftr_say_party(party),
                     ftr_say_text(fate->inside.function->name), caller,
                     say_outside_mpi(party, fate));
    if (fate->finalize.function)
        ftr_finding_site(finding, party, fate->finalize.site);
    if (ftr_backtrace_is_in_exit(end))
        ftr_finding_line(finding, "the call came from a static object's destructor or an exit "
                                  "handler, which run after main");
    ftr_backtrace_tell(finding, end);
    return finding;
}

static struct ftr_finding *report_exit(const struct state *state, struct ftr_party *party,
                                       enum ftr_precedence precedence)
{
    struct ftr_diagnosis *diagnosis = state->diagnosis;
    const struct ftr_fate *fate = ftr_fate_of(diagnosis, party);
    if (ended_outside_mpi(party, fate))
        return report_call_outside_mpi(state, party, precedence);
    const struct ftr_item *end = state->last[party->index].end;
    const struct ftr_moment *call = fate->inside.function ? &fate->inside : &fate->last;
    uint64_t key = ftr_mix(ftr_site_key(party, call->site), (uint64_t)fate->exit_status);
    struct ftr_finding *finding =
        ftr_report(diagnosis, "early-exit", FTR_ERROR, precedence, key_with_line(key, end));
    ftr_finding_blame(finding, party);
    finding->tell_count = true;
    if (finding->count > 1)
        return finding;
    const char *line = ftr_backtrace_line(end);
    ftr_finding_line(finding, "%s exited with status %d", ftr_say_party(party), fate->exit_status);
    if (line)
        ftr_finding_add(finding, " at %s", ftr_finding_site_text(finding, line));
    if (!ftr_party_is_partial(party))
        ftr_finding_add(finding, " without calling MPI_Finalize");
    ftr_finding_site(finding, party, call->site);
    ftr_finding_line(finding, "it was %s", ftr_say_whereabouts(diagnosis, party));
    return finding;
}

static struct ftr_finding *report_exec(struct ftr_diagnosis *diagnosis, struct ftr_party *party,
                                       enum ftr_precedence precedence)
{
    const struct ftr_fate *fate = ftr_fate_of(diagnosis, party);
    struct ftr_finding *finding = ftr_report(diagnosis, "early-exit", FTR_ERROR, precedence,
                                             ftr_site_key(party, fate->last.site) + 1);
    ftr_finding_blame(finding, party);
    finding->tell_count = true;
    if (finding->count > 1)
        return finding;
    ftr_finding_line(finding, "%s became the program %s, by exec, without calling MPI_Finalize",
                     ftr_say_party(party), ftr_say_key(fate->exec, "path"));
    ftr_finding_site(finding, party, fate->last.site);
    ftr_finding_line(finding, "it was %s", ftr_say_whereabouts(diagnosis, party));
    return finding;
}

static struct ftr_finding *report_failure(const struct state *state, struct ftr_party *party,
                                          enum ftr_precedence precedence)
{
    struct ftr_diagnosis *diagnosis = state->diagnosis;
    const struct ftr_fate *fate = ftr_fate_of(diagnosis, party);
    if (ftr_may_be_echo(fate))
        precedence = FTR_CONSEQUENCE;
    struct ftr_finding *finding =
        fate->ending == FTR_CRASHED   ? report_crash(state, party, precedence)
        : fate->ending == FTR_ABORTED ? report_abort(diagnosis, party, precedence)
        : fate->left_by_exec          ? report_exec(diagnosis, party, precedence)
        : fate->ending == FTR_EXITED
            ? report_exit(state, party, precedence)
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

static void conclude(void *self)
{
    const struct state *state = self;
    struct ftr_diagnosis *diagnosis = state->diagnosis;
    struct ftr_parties failed = {0}, ended = {0}, running = {0};
    FTR_EACH_PARTY (party, diagnosis) {
        enum ftr_ending ending = ftr_ending_of(diagnosis, party);
        if (ftr_failed_by_itself(diagnosis, party) ||
            (ending == FTR_EXITED && ended_outside_mpi(party, ftr_fate_of(diagnosis, party))))
            ftr_parties_add(&failed, party);
        else if (party->rank >= 0 && (ending == FTR_SIGNALLED || ending == FTR_VANISHED))
            ftr_parties_add(&ended, party);
        else if (party->rank >= 0 && ftr_fate_of(diagnosis, party)->life == FTR_LIFE_RUNS)
            ftr_parties_add(&running, party);
    }
    if (failed.count)
        qsort_r(failed.list, failed.count, sizeof(struct ftr_party *), by_end_time, diagnosis);

    struct ftr_finding *first = NULL;
    for (size_t index = 0; index < failed.count; index++) {
        struct ftr_party *party = failed.list[index];
        if (!first)
            first = report_failure(state, party, FTR_FAILURE);
        else if (ftr_may_be_echo(ftr_fate_of(diagnosis, party)) &&
                 !ftr_may_be_echo(ftr_fate_of(diagnosis, failed.list[0])))
            ftr_parties_add(&ended, party);
        else
            report_failure(state, party, FTR_CONSEQUENCE);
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

static void begin(void *self)
{
    struct state *state = self;
    state->last = ftr_alloc(ftr_replay_party_count(ftr_diagnosis_replay(state->diagnosis)),
                            sizeof *state->last);
}

static void see_call(void *self, struct ftr_party *party, const struct ftr_item *call)
{
    ((struct state *)self)->last[party->index].call = ftr_moment_of(call);
}

static void see_event(void *self, struct ftr_party *party, const struct ftr_item *event)
{
    struct last_items *last = &((struct state *)self)->last[party->index];
    if (!last->end && ftr_item_is_event(event, "end"))
        last->end = ftr_item_copy(event);
}

static void release(void *self)
{
    struct state *state = self;
    FTR_EACH_PARTY (party, state->diagnosis)
        free(state->last[party->index].end);
    free(state->last);
}

FTR_CHECK(failures) = {
    .stage = FTR_STAGE_ENDINGS,
    .size = sizeof(struct state),
    .watch = {.entered = see_call, .event = see_event},
    .begin = begin,
    .conclude = conclude,
    .release = release,
};

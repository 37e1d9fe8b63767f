/* What a program that uses libfabric by itself was doing at the end: early-exit if it gave up after
 * a call had failed, and straggler if it had long been polling or blocked. */
#include "analyse/catalog.h"
#include "analyse/diagnose/fate.h"
#include "analyse/fabric/endpoints.h"

struct last_calls {
    struct ftr_item *failure;   /* unless a call that is no clean-up has succeeded since */
    struct ftr_moment waiting;  /* from the first fruitless poll, or the call that never returned */
    struct ftr_moment transfer; /* the last that was accepted */
    struct ftr_moment transmit; /* the last of those that was no receive */
    uint64_t peer;              /* of that one, as a label */
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct last_calls *parties;
    struct ftr_endpoints *endpoints;
};

static void begin(void *self)
{
    struct state *state = self;
    state->parties = ftr_for_each_party(state->diagnosis, sizeof *state->parties);
    state->endpoints = ftr_endpoints_new(state->diagnosis);
}

static void see_event(void *self, struct ftr_party *party, const struct ftr_item *event)
{
    ftr_endpoints_see_event(((struct state *)self)->endpoints, party, event);
}

static void see_transfer(struct last_calls *last, const struct ftr_item *call)
{
    last->transfer = ftr_moment_of(call);
    if (ftr_has_word(call->function->roles, "fi-receive"))
        return;
    last->transmit = last->transfer;
    last->peer = ftr_item_word(call, ftr_field_used_as(call->function, "peer"));
}

static void see_waiting(struct last_calls *last, const struct ftr_item *call)
{
    if (!last->waiting.function)
        last->waiting = ftr_moment_of(call);
    if (call->t + call->span > last->waiting.exit)
        last->waiting.exit = call->t + call->span;
}

/* Other checks speak of fi_getinfo, fi_close, retried transfers and the queues' errors. */
static void see_fabric(void *self, struct ftr_party *party, const struct ftr_item *call)
{
    if (call->in || call->function->traits & FTR_QUERY)
        return;
    struct state *state = self;
    struct last_calls *last = &state->parties[party->index];
    ftr_endpoints_see_call(state->endpoints, party, call);
    const char *roles = call->function->roles;
    bool polls = strstr(roles, "fi-poll");
    if (call->unfinished || call->fruitless) {
        if (polls || call->unfinished)
            see_waiting(last, call);
        return;
    }
    last->waiting.function = NULL;
    if (polls || strstr(roles, "fi-close") || strstr(roles, "fi-discover") ||
        ftr_call_value(call, "ret").tag == FTR_VALUE_NULL)
        return;
    bool failed = ftr_call_failed(call);
    if (failed && last->failure)
        return;
    free(last->failure);
    last->failure = failed ? ftr_item_copy(call) : NULL;
    if (!failed && strstr(roles, "fi-transfer"))
        see_transfer(last, call);
}

static void report_failure(struct ftr_diagnosis *diagnosis, struct ftr_party *party,
                           const struct ftr_item *call)
{
    const struct ftr_fate *fate = ftr_fate_of(diagnosis, party);
    bool exited = fate->ending == FTR_EXITED && fate->exit_status;
    if (!(exited || fate->ending == FTR_CRASHED) || ftr_since(fate->t, call->t) > FTR_RECENT_NS)
        return;
    struct ftr_finding *finding = ftr_report(diagnosis, "early-exit", exited ? FTR_ERROR : FTR_NOTE,
                                             FTR_FAILURE, ftr_site_key(party, call->site));
    ftr_finding_blame(finding, party);
    ftr_finding_time(finding, party, call->t);
    finding->tell_count = true;
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "%s %s after %s at %s had failed with %s", ftr_say_party(party),
                     exited ? ftr_say("exited with status %d", fate->exit_status) : "crashed",
                     ftr_say_text(call->function->name),
                     ftr_finding_site(finding, party, call->site),
                     ftr_say_plain(party, ftr_call_value(call, "ret")));
}

static void explain_waiting(const struct state *state, struct ftr_finding *finding,
                            const struct ftr_party *party, const char *address)
{
    const struct last_calls *last = &state->parties[party->index];
    if (last->transfer.function && last->transfer.id != last->transmit.id)
        ftr_finding_line(finding, "the last receive that it posted was %s at %s",
                         ftr_say_text(last->transfer.function->name),
                         ftr_finding_site(finding, party, last->transfer.site));
    if (!last->transmit.function)
        return;
    ftr_finding_line(finding, "the last transfer that it started was %s at %s",
                     ftr_say_text(last->transmit.function->name),
                     ftr_finding_site(finding, party, last->transmit.site));
    if (address)
        ftr_finding_add(finding, ", for the peer %s",
                        ftr_say_peer(state->diagnosis, party, address));
    ftr_endpoints_tell_unread(state->endpoints, finding, party, address, last->transmit.entry);
}

/* A note, since an idle server looks the same, unless its peer has never looked for a message. */
static void report_waiting(const struct state *state, struct ftr_party *party)
{
    struct ftr_diagnosis *diagnosis = state->diagnosis;
    const struct last_calls *last = &state->parties[party->index];
    const struct ftr_fate *fate = ftr_fate_of(diagnosis, party);
    const struct ftr_moment *call = &last->waiting;
    bool running = fate->ending == FTR_RUNNING;
    if (!(running || fate->ending == FTR_SIGNALLED || fate->ending == FTR_VANISHED) ||
        ftr_party_is_partial(party) || ftr_since(call->exit, call->entry) < FTR_LONG_NS ||
        ftr_since(fate->t, call->exit) > FTR_LONG_NS)
        return;
    const char *address = ftr_reader_label(party->reader, last->peer);
    enum ftr_severity severity = FTR_NOTE;
    if (ftr_endpoints_never_read(state->endpoints, party, address))
        severity = running ? FTR_WARNING : FTR_ERROR;
    struct ftr_finding *finding =
        ftr_report(diagnosis, "straggler", severity, FTR_FAILURE, ftr_site_key(party, call->site));
    ftr_finding_blame(finding, party);
    finding->tell_count = true;
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "%s %s waited %s in %s at %s, and nothing came", ftr_say_party(party),
                     running ? "has" : "had", ftr_say_duration(call->exit - call->entry),
                     ftr_say_text(call->function->name),
                     ftr_finding_site(finding, party, call->site));
    explain_waiting(state, finding, party, address);
}

static void conclude(void *self)
{
    const struct state *state = self;
    FTR_EACH_PARTY (party, state->diagnosis) {
        const struct last_calls *last = &state->parties[party->index];
        if (ftr_fate_of(state->diagnosis, party)->uses_mpi)
            continue;
        if (last->failure)
            report_failure(state->diagnosis, party, last->failure);
        if (last->waiting.function)
            report_waiting(state, party);
    }
}

static void release(void *self)
{
    struct state *state = self;
    for (size_t index = 0; index < ftr_party_count(state->diagnosis); index++)
        free(state->parties[index].failure);
    free(state->parties);
    ftr_endpoints_free(state->endpoints);
}

FTR_CHECK(last_calls) = {
    .size = sizeof(struct state),
    .watch = {.event = see_event, .fabric = see_fabric},
    .begin = begin,
    .conclude = conclude,
    .release = release,
};

/* What a program that uses libfabric by itself was doing at the end: early-exit if it gave up after
 * a call had failed, and straggler if it had long been polling or blocked. */
#include "analyse/checks/fabric/endpoints.h"
#include "analyse/findings/check.h"
#include "analyse/replay/catalog.h"

struct last_calls {
    struct ftr_item *failure; /* unless a call that is no clean-up has succeeded since */
    struct ftr_call_info
        waiting; /* from the first fruitless poll, or the call that never returned */
    struct ftr_call_info transfer; /* the last that was accepted */
    struct ftr_call_info transmit; /* the last of those that was no receive */
    uint64_t peer;                 /* of that one, as a label */
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct last_calls *tasks;
    struct ftr_endpoints *endpoints;
};

static void begin(void *self)
{
    struct state *state = self;
    state->tasks = ftr_for_each_task(state->diagnosis, sizeof *state->tasks);
    state->endpoints = ftr_endpoints_new(state->diagnosis);
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    ftr_endpoints_see_event(((struct state *)self)->endpoints, task, event);
}

static void see_transfer(struct last_calls *last, const struct ftr_item *call)
{
    last->transfer = ftr_call_info_of(call);
    if (ftr_has_word(call->function->roles, "fi-receive"))
        return;
    last->transmit = last->transfer;
    last->peer = ftr_item_word(call, ftr_field_used_as(call->function, "peer"));
}

static void see_waiting(struct last_calls *last, const struct ftr_item *call)
{
    if (!last->waiting.function)
        last->waiting = ftr_call_info_of(call);
    if (call->t + call->span > last->waiting.exit)
        last->waiting.exit = call->t + call->span;
}

/* Other checks speak of fi_getinfo, fi_close, retried transfers and the queues' errors. */
static void see_fabric(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    if (call->in || call->function->traits & FTR_QUERY)
        return;
    struct state *state = self;
    struct last_calls *last = &state->tasks[task->index];
    ftr_endpoints_see_call(state->endpoints, task, call);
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

static void report_failure(struct ftr_diagnosis *diagnosis, struct ftr_task *task,
                           const struct ftr_item *call)
{
    const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
    bool exited = outcome->ending == FTR_EXITED && outcome->exit_status;
    if (!(exited || outcome->ending == FTR_CRASHED) ||
        ftr_since(outcome->t, call->t) > FTR_RECENT_NS)
        return;
    struct ftr_finding *finding = ftr_report(diagnosis, "early-exit", exited ? FTR_ERROR : FTR_NOTE,
                                             FTR_FAILURE, ftr_site_key(task, call->site));
    ftr_finding_blame(finding, task);
    ftr_finding_time(finding, task, call->t);
    finding->tell_count = true;
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "%s %s after %s at %s had failed with %s", ftr_phrase_task(task),
                     exited ? ftr_phrase("exited with status %d", outcome->exit_status) : "crashed",
                     ftr_phrase_text(call->function->name),
                     ftr_finding_site(finding, task, call->site),
                     ftr_phrase_plain(task, ftr_call_value(call, "ret")));
}

static void explain_waiting(const struct state *state, struct ftr_finding *finding,
                            const struct ftr_task *task, const char *address)
{
    const struct last_calls *last = &state->tasks[task->index];
    if (last->transfer.function && last->transfer.id != last->transmit.id)
        ftr_finding_line(finding, "the last receive that it posted was %s at %s",
                         ftr_phrase_text(last->transfer.function->name),
                         ftr_finding_site(finding, task, last->transfer.site));
    if (!last->transmit.function)
        return;
    ftr_finding_line(finding, "the last transfer that it started was %s at %s",
                     ftr_phrase_text(last->transmit.function->name),
                     ftr_finding_site(finding, task, last->transmit.site));
    if (address)
        ftr_finding_add(finding, ", for the peer %s",
                        ftr_phrase_peer(state->diagnosis, task, address));
    ftr_endpoints_tell_unread(state->endpoints, finding, task, address, last->transmit.entry);
}

/* A note, since an idle server looks the same, unless its peer has never looked for a message. */
static void report_waiting(const struct state *state, struct ftr_task *task)
{
    struct ftr_diagnosis *diagnosis = state->diagnosis;
    const struct last_calls *last = &state->tasks[task->index];
    const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
    const struct ftr_call_info *call = &last->waiting;
    bool running = outcome->ending == FTR_RUNNING;
    if (!(running || outcome->ending == FTR_SIGNALLED || outcome->ending == FTR_VANISHED) ||
        ftr_task_is_partial(task) || ftr_since(call->exit, call->entry) < FTR_LONG_NS ||
        ftr_since(outcome->t, call->exit) > FTR_LONG_NS)
        return;
    const char *address = ftr_reader_label(task->reader, last->peer);
    enum ftr_severity severity = FTR_NOTE;
    if (ftr_endpoints_never_read(state->endpoints, task, address))
        severity = running ? FTR_WARNING : FTR_ERROR;
    struct ftr_finding *finding =
        ftr_report(diagnosis, "straggler", severity, FTR_FAILURE, ftr_site_key(task, call->site));
    ftr_finding_blame(finding, task);
    finding->tell_count = true;
    if (finding->count > 1)
        return;
    ftr_finding_line(
        finding, "%s %s waited %s in %s at %s, and nothing came", ftr_phrase_task(task),
        running ? "has" : "had", ftr_phrase_duration(call->exit - call->entry),
        ftr_phrase_text(call->function->name), ftr_finding_site(finding, task, call->site));
    explain_waiting(state, finding, task, address);
}

static void conclude(void *self)
{
    const struct state *state = self;
    FTR_EACH_TASK (task, state->diagnosis) {
        const struct last_calls *last = &state->tasks[task->index];
        if (ftr_outcome_of(state->diagnosis, task)->uses_mpi)
            continue;
        if (last->failure)
            report_failure(state->diagnosis, task, last->failure);
        if (last->waiting.function)
            report_waiting(state, task);
    }
}

static void release(void *self)
{
    struct state *state = self;
    for (size_t index = 0; index < ftr_task_count(state->diagnosis); index++)
        free(state->tasks[index].failure);
    free(state->tasks);
    ftr_endpoints_free(state->endpoints);
}

const struct ftr_check ftr_check_fabric_straggler = {
    .size = sizeof(struct state),
    .watch = {.event = see_event, .layer = "fabric", .layer_call = see_fabric},
    .begin = begin,
    .conclude = conclude,
    .release = release,
};

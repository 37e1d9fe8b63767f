/* straggler: a program that uses libfabric without MPI has long been polling or blocked. */
#include "analyse/checks/fabric/endpoints.h"
#include "analyse/replay/catalog.h"

struct last_calls {
    struct ftr_call_info waiting;  /* since the first empty poll, or a call that never returned */
    struct ftr_call_info transfer; /* the last that was accepted */
    struct ftr_call_info transmit; /* the last of those that was no receive */
    uint64_t peer;                 /* of that one, as a label */
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct last_calls *tasks;
    struct ftr_endpoints endpoints;
};

static void begin(void *self)
{
    struct state *state = self;
    state->tasks = ftr_per_task(state->diagnosis, sizeof *state->tasks);
    state->endpoints = ftr_endpoints_new(state->diagnosis);
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    ftr_endpoints_see_event(&((struct state *)self)->endpoints, task, event);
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

static void see_fabric(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    if (call->in || call->function->traits & FTR_QUERY)
        return;
    struct state *state = self;
    struct last_calls *last = &state->tasks[task->index];
    ftr_endpoints_see_call(&state->endpoints, task, call);
    const char *roles = call->function->roles;
    if (call->unfinished || call->fruitless) {
        if (call->unfinished || strstr(roles, "fi-poll"))
            see_waiting(last, call);
        return;
    }
    last->waiting.function = NULL;
    if (strstr(roles, "fi-transfer") && !ftr_call_failed(call))
        see_transfer(last, call);
}

static void explain_waiting(const struct state *state, struct ftr_finding *finding,
                            const struct ftr_task *task, const char *address)
{
    const struct last_calls *last = &state->tasks[task->index];
    if (last->transfer.function && last->transfer.id != last->transmit.id)
        ftr_finding_line(finding, "the last receive that it posted was %s",
                         ftr_finding_call(finding, task, last->transfer.site));
    if (!last->transmit.function)
        return;
    ftr_finding_line(finding, "the last transfer that it started was %s",
                     ftr_finding_call(finding, task, last->transmit.site));
    if (address)
        ftr_finding_add(finding, ", for the peer %s",
                        ftr_phrase_peer(state->diagnosis, task, address));
    ftr_endpoints_tell_unread(&state->endpoints, finding, task, address, last->transmit.entry);
}

/* A note, since an idle server looks the same, unless its peer has never looked for a message. */
static void report_waiting(const struct state *state, struct ftr_task *task)
{
    struct ftr_diagnosis *diagnosis = state->diagnosis;
    const struct last_calls *last = &state->tasks[task->index];
    const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
    const struct ftr_call_info *call = &last->waiting;
    bool running = outcome->ending == FTR_RUNNING;
    if (!(running || ftr_was_killed(outcome)) || ftr_task_is_partial(task) ||
        ftr_since(call->exit, call->entry) < FTR_LONG_NS ||
        ftr_since(outcome->t, call->exit) > FTR_LONG_NS)
        return;
    const char *address = ftr_reader_label(task->reader, last->peer);
    enum ftr_severity severity = FTR_NOTE;
    if (ftr_endpoints_never_read(&state->endpoints, task, address))
        severity = running ? FTR_WARNING : FTR_ERROR;
    struct ftr_finding *finding = ftr_report_task(diagnosis, "straggler", severity, FTR_FAILURE,
                                                  ftr_site_key(task, call->site), task);
    ftr_finding_site(finding, task, call->site);
    if (finding->count > 1)
        return;
    ftr_finding_line(finding, "%s %s waited %s in %s, and nothing came", ftr_phrase_task(task),
                     running ? "has" : "had", ftr_phrase_duration(call->exit - call->entry),
                     ftr_finding_call(finding, task, call->site));
    explain_waiting(state, finding, task, address);
}

static void conclude(void *self)
{
    const struct state *state = self;
    FTR_EACH_TASK (task, state->diagnosis)
        if (state->tasks[task->index].waiting.function &&
            !ftr_outcome_of(state->diagnosis, task)->uses_mpi)
            report_waiting(state, task);
}

static void release(void *self)
{
    ftr_endpoints_free(&((struct state *)self)->endpoints);
}

const struct ftr_check ftr_check_fabric_straggler = {
    .size = sizeof(struct state),
    .watch = {.event = see_event, .layer = "fabric", .layer_call = see_fabric},
    .begin = begin,
    .conclude = conclude,
    .release = release,
};

/* retry-storm: transfers to one peer met -FI_EAGAIN for over a second, and none went through. */
#include "analyse/checks/fabric/endpoints.h"
#include "base/table.h"
#include <inttypes.h>

enum {
    MIN_TRIES = 20
};

static const int64_t LONG_STORM_NS = 10 * FTR_LONG_NS;

struct route {
    uint64_t task, ep, peer, receives;
};

/* The retries on one route since a transfer last went through. */
struct storm {
    struct route route;
    const struct ftr_function *function;
    uint64_t tries, in;
    int64_t first, last;
    uint32_t site, in_site;
    UT_hash_handle hh;
};

struct activity {
    int64_t last_poll;
    uint64_t retrying_call; /* the MPI call around the newest retries, until it has been seen */
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct activity *activities;
    struct storm *storms;
    struct ftr_endpoints endpoints;
};

static void begin(void *self)
{
    struct state *state = self;
    state->activities = ftr_per_task(state->diagnosis, sizeof *state->activities);
    state->endpoints = ftr_endpoints_new(state->diagnosis);
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    ftr_endpoints_see_event(&((struct state *)self)->endpoints, task, event);
}

static void see_transfer(struct state *state, struct ftr_task *task, const struct ftr_item *call)
{
    const struct ftr_function *function = call->function;
    struct route route = {task->index, ftr_item_word(call, ftr_field_used_as(function, "object")),
                          ftr_item_word(call, ftr_field_used_as(function, "peer")),
                          ftr_has_word(function->roles, "fi-receive")};
    struct storm *storm;
    HASH_FIND(hh, state->storms, &route, sizeof route, storm);
    if (!call->fruitless) {
        if (storm && ftr_call_succeeded(call)) {
            HASH_DEL(state->storms, storm);
            free(storm);
        }
        return;
    }
    if (!storm) {
        storm = ftr_alloc(1, sizeof *storm);
        *storm = (struct storm){.route = route, .first = call->t};
        HASH_ADD(hh, state->storms, route, sizeof route, storm);
    }
    storm->function = function;
    storm->site = call->site;
    storm->in = state->activities[task->index].retrying_call = call->in;
    storm->tries += call->repeat;
    if (call->t + call->span > storm->last)
        storm->last = call->t + call->span;
}

static void see_fabric(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct state *state = self;
    const char *roles = call->function->roles;
    ftr_endpoints_see_call(&state->endpoints, task, call);
    if (strstr(roles, "fi-poll")) {
        int64_t *last_poll = &state->activities[task->index].last_poll;
        if (call->t + call->span > *last_poll)
            *last_poll = call->t + call->span;
    } else if ((call->fruitless || state->storms) && strstr(roles, "fi-transfer")) {
        see_transfer(state, task, call);
    }
}

static void see_mpi(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct state *state = self;
    if (state->activities[task->index].retrying_call != call->id)
        return;
    for (struct storm *storm = state->storms; storm; storm = storm->hh.next)
        if (storm->route.task == task->index && storm->in == call->id)
            storm->in_site = call->site;
}

static void explain(const struct state *state, struct ftr_finding *finding,
                    const struct ftr_task *task, const struct storm *storm, const char *address)
{
    if (ftr_endpoints_tell_closed(&state->endpoints, finding, task, address))
        return;
    if (state->activities[task->index].last_poll <= storm->first && !task->filtered) {
        ftr_finding_line(finding, "likely cause: it read no completion queue or counter meanwhile, "
                                  "and the provider may need that to make progress");
    } else if (storm->route.receives) {
        ftr_finding_line(finding, "the receive queue stays full");
    } else if (storm->in || !ftr_endpoints_tell_unread(&state->endpoints, finding, task, address,
                                                       storm->first)) {
        ftr_finding_line(finding, "it kept polling, so the peer is gone, cannot be reached, or "
                                  "makes no progress itself");
    }
}

static void report(const struct state *state, const struct storm *storm)
{
    struct ftr_task *task = ftr_task_at(state->diagnosis, storm->route.task);
    int64_t span = storm->last - storm->first;
    bool running = ftr_ending_of(state->diagnosis, task) == FTR_RUNNING;
    enum ftr_severity severity = FTR_ERROR;
    if (ftr_ended_well(state->diagnosis, task) || task->has_gap ||
        (running && span < LONG_STORM_NS))
        severity = FTR_WARNING;
    /* MPI retries whenever its peer is busy elsewhere, and other checks know why it is. */
    if (storm->in)
        severity = span < LONG_STORM_NS ? FTR_NOTE : FTR_WARNING;
    struct ftr_finding *finding =
        ftr_report(state->diagnosis, "retry-storm", severity,
                   storm->in ? FTR_CONSEQUENCE : FTR_FAILURE, ftr_site_key(task, storm->site));
    ftr_finding_blame(finding, task);
    ftr_finding_time(finding, task, storm->first + FTR_LONG_NS);
    ftr_finding_site(finding, task, storm->site);
    if (finding->count > 1)
        return;
    const char *address = ftr_reader_label(task->reader, storm->route.peer);
    ftr_finding_line(finding,
                     "%s got -FI_EAGAIN from %s %" PRIu64 " times in %s, and never got through",
                     ftr_phrase_task(task), ftr_phrase_text(storm->function->name), storm->tries,
                     ftr_phrase_duration(span));
    ftr_finding_line(finding, "at %s", ftr_finding_site(finding, task, storm->site));
    const char *enclosing = ftr_finding_call(finding, task, storm->in_site);
    if (enclosing)
        ftr_finding_add(finding, ", inside %s", enclosing);
    if (address)
        ftr_finding_add(finding, ", for the peer %s",
                        ftr_phrase_peer(state->diagnosis, task, address));
    explain(state, finding, task, storm, address);
}

static void conclude(void *self)
{
    const struct state *state = self;
    for (const struct storm *storm = state->storms; storm; storm = storm->hh.next)
        if (storm->tries >= MIN_TRIES && storm->last - storm->first >= FTR_LONG_NS)
            report(state, storm);
}

static void release(void *self)
{
    struct state *state = self;
    FTR_TABLE_FREE(state->storms, free);
    ftr_endpoints_free(&state->endpoints);
}

const struct ftr_check ftr_check_retry_storm = {
    .size = sizeof(struct state),
    .watch = {.layer = "fabric", .layer_call = see_fabric, .entered = see_mpi, .event = see_event},
    .begin = begin,
    .conclude = conclude,
    .release = release,
};

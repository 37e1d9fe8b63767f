/* completion-error, for UCX: an endpoint or one of its operations failed. */
#include "analyse/checks/fabric/calls.h"
#include "analyse/checks/transports/settings.h"
#include "analyse/transports/routes.h"

/* The first failure of one endpoint, or of one line's receives. The rest follow from it. */
struct failure {
    struct ftr_task *task;
    struct ftr_value status; /* a word */
    struct ftr_endpoint_facts ep;
    uint32_t site;     /* of the operation; 0 if only the endpoint's handler was called */
    uint32_t mpi_site; /* of the MPI call that posted it, or else that was running */
    int thread;
    int64_t t;
    uint64_t operations;
    struct failure *next, *next_without_mpi;
};

struct task_state {
    struct ftr_intmap failures;
    struct failure *without_mpi; /* since its last MPI call, which comes after those inside it */
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_routes *routes;
    struct task_state *tasks;
    struct failure *first, **last;
};

static const char TIMEOUTS[] = "UCS_ERR_ENDPOINT_TIMEOUT UCS_ERR_TIMED_OUT";
static const char LOST_PEER[] =
    "UCS_ERR_CONNECTION_RESET UCS_ERR_NOT_CONNECTED UCS_ERR_UNREACHABLE "
    "UCS_ERR_ENDPOINT_TIMEOUT UCS_ERR_TIMED_OUT UCS_ERR_IO_ERROR";

static void begin(void *self)
{
    struct state *state = self;
    state->tasks = ftr_per_task(state->diagnosis, sizeof *state->tasks);
    state->routes = ftr_routes_new(state->diagnosis->replay, false);
    state->last = &state->first;
}

static struct failure *note(struct state *state, struct ftr_task *task, const struct ftr_item *item,
                            struct ftr_value ep, struct ftr_value status, uint32_t site)
{
    struct task_state *own = &state->tasks[task->index];
    uint64_t key = ep.tag == FTR_VALUE_WORD ? ftr_mix(ep.word, 0) : ftr_mix(status.word, site + 1);
    struct failure *failure = ftr_intmap_obtain(&own->failures, key, sizeof *failure);
    if (!failure->task) {
        *failure = (struct failure){.task = task,
                                    .status = status,
                                    .ep = ftr_routes_endpoint(state->routes, task, ep),
                                    .thread = item->thread,
                                    .t = item->t,
                                    .next_without_mpi = own->without_mpi};
        own->without_mpi = *state->last = failure;
        state->last = &failure->next;
    }
    if (!failure->site)
        failure->site = site;
    failure->operations += site != 0;
    return failure;
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    if (!ftr_item_is_event(event, "failure"))
        return;
    struct ftr_value status = ftr_value_get(event->body, "status");
    uint32_t in_site = (uint32_t)ftr_key_int(event->body, "posted_in_at", 0);
    const struct ftr_function *poster = ftr_reader_site_function(task->reader, in_site);
    bool in_mpi = poster && ftr_is_of_layer(poster, "mpi");
    /* MPI makes an error of its own of a truncation. */
    if (status.tag != FTR_VALUE_WORD ||
        (ftr_value_is(status, "UCS_ERR_MESSAGE_TRUNCATED") && in_site))
        return;
    struct failure *failure = note(self, task, event, ftr_value_get(event->body, "ep"), status,
                                   (uint32_t)ftr_key_int(event->body, "posted_at", 0));
    if (in_mpi && failure->operations == 1)
        failure->mpi_site = in_site;
}

static void see_ucx(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    const char *roles = call->function->roles;
    if (call->fruitless)
        return;
    if (strstr(roles, "ucx-errors"))
        note(self, task, call, ftr_call_value(call, "ep"), ftr_call_value(call, "status"), 0);
    else if ((strstr(roles, "ucx-send") || strstr(roles, "ucx-rma")) &&
             ftr_value_int(ftr_call_value(call, "ret"), 0) < 0 &&
             ftr_has_word(LOST_PEER, ftr_phrase_value(ftr_call_value(call, "ret"))))
        note(self, task, call, ftr_call_value(call, "ep"), ftr_call_value(call, "ret"), call->site);
}

static void see_mpi(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct failure **link = &((struct state *)self)->tasks[task->index].without_mpi;
    while (*link) {
        struct failure *failure = *link;
        if (failure->thread != call->thread) {
            link = &failure->next_without_mpi;
            continue;
        }
        if (!failure->mpi_site && call->t <= failure->t)
            failure->mpi_site = call->site;
        *link = failure->next_without_mpi;
    }
}

static void tell_of_peer(const struct state *state, struct ftr_finding *finding,
                         const struct failure *failure, const struct ftr_task *peer)
{
    enum ftr_ending ending = ftr_ending_of(state->diagnosis, peer);
    int64_t lived_on = ftr_since(ftr_task_time(peer, ftr_outcome_of(state->diagnosis, peer)->t),
                                 ftr_task_time(failure->task, failure->t));
    if (ending == FTR_RUNNING || lived_on > 2 * FTR_LONG_NS)
        ftr_finding_line(finding, "%s was still running then", ftr_phrase_task(peer));
    else if (ending != FTR_UNTRACED)
        ftr_finding_line(finding, "%s %s", ftr_phrase_task(peer),
                         ending == FTR_EXITED                                     ? "exited"
                         : ftr_was_killed(ftr_outcome_of(state->diagnosis, peer)) ? "was killed"
                                                                                  : "failed");
}

static void describe(const struct state *state, struct ftr_finding *finding,
                     const struct failure *failure, const struct ftr_task *peer)
{
    const struct ftr_task *task = failure->task;
    const char *status = ftr_phrase_value(failure->status);
    ftr_finding_line(finding, "%s got %s", ftr_phrase_task(task), status);
    if (failure->ep.peer || !failure->site)
        ftr_finding_add(finding, " on its UCX endpoint to %s",
                        ftr_phrase_owner(peer, failure->ep.peer));
    const char *mpi = ftr_finding_call(finding, task, failure->mpi_site);
    if (mpi)
        ftr_finding_add(finding, ", in %s", mpi);
    const char *operation = ftr_finding_call(finding, task, failure->site);
    if (operation)
        ftr_finding_line(finding, "%s failed", operation);
    if (failure->operations > 1)
        ftr_finding_add(finding, ", the first of %s",
                        ftr_phrase_count(failure->operations, "operation"));
    if (failure->ep.transports)
        ftr_finding_line(finding, "the endpoint used %s", ftr_phrase_text(failure->ep.transports));
    if (ftr_has_word(TIMEOUTS, status))
        ftr_finding_line(finding, "the peer did not answer in time");
    if (peer && peer != task && ftr_has_word(LOST_PEER, status))
        tell_of_peer(state, finding, failure, peer);
}

static void report(const struct state *state, const struct failure *failure)
{
    struct ftr_diagnosis *diagnosis = state->diagnosis;
    struct ftr_task *task = failure->task;
    const struct ftr_task *peer = ftr_routes_owner(state->routes, task, failure->ep.peer);
    bool lost_peer = ftr_has_word(LOST_PEER, ftr_phrase_value(failure->status));
    enum ftr_severity severity = FTR_ERROR;
    if (ftr_ended_well(diagnosis, task) || ftr_ending_of(diagnosis, task) == FTR_RUNNING)
        severity = failure->mpi_site || !failure->site ? FTR_NOTE : FTR_WARNING;
    else if (ftr_since(ftr_outcome_of(diagnosis, task)->t, failure->t) > FTR_RECENT_NS)
        severity = FTR_WARNING;
    /* A peer that closes in good order also has the handler called. */
    if (!failure->site && ftr_value_is(failure->status, "UCS_ERR_CONNECTION_RESET") &&
        (!peer || ftr_ended_well(diagnosis, peer))) {
        if (ftr_ended_well(diagnosis, task))
            return;
        severity = FTR_NOTE;
    }
    uint64_t key =
        ftr_mix(ftr_site_key(task, failure->mpi_site ? failure->mpi_site : failure->site),
                ftr_mix(failure->status.word, peer ? peer->index + 1 : 0));
    struct ftr_finding *finding =
        ftr_report_task(diagnosis, "completion-error", severity,
                        lost_peer ? FTR_CONSEQUENCE : FTR_FAULT, key, task);
    ftr_finding_time(finding, task, failure->t);
    if (finding->count == 1)
        describe(state, finding, failure, peer);
}

static void conclude(void *self)
{
    const struct state *state = self;
    for (const struct failure *failure = state->first; failure; failure = failure->next)
        report(state, failure);
}

static void release(void *self)
{
    struct state *state = self;
    FTR_EACH_TASK (task, state->diagnosis)
        ftr_intmap_clear(&state->tasks[task->index].failures, free);
    ftr_routes_free(state->routes);
}

const struct ftr_check ftr_check_endpoint_error = {
    .size = sizeof(struct state),
    .watch = {.layer = "ucx", .layer_call = see_ucx, .entered = see_mpi, .event = see_event},
    .begin = begin,
    .conclude = conclude,
    .release = release,
};

/* no-provider, for UCX: it found no transport at all, or none to a peer. */
#include "analyse/checks/fabric/calls.h"
#include "analyse/checks/transports/settings.h"
#include "analyse/fabric/peers.h"
#include "analyse/replay/catalog.h"

/* A process's last call that found no transport, unless a later one made up for it. */
struct refusal {
    uint32_t site; /* 0 if there is none */
    uint32_t in_site;
    uint64_t in;
    int64_t t;
    bool connects;    /* it was to make an endpoint, not a context */
    bool mpi_went_on; /* the MPI call around it succeeded */
    const char *peer;
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct refusal *refusals;
};

static void begin(void *self)
{
    struct state *state = self;
    state->refusals = ftr_per_task(state->diagnosis, sizeof *state->refusals);
}

static void see_ucx(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct refusal *refusal = &((struct state *)self)->refusals[task->index];
    bool connects = strstr(call->function->roles, "ucx-connect");
    if (!connects && !strstr(call->function->roles, "ucx-init"))
        return;
    const char *peer = ftr_label_of(task, ftr_call_value(call, "peer"));
    if (ftr_value_is(ftr_call_value(call, "ret"),
                     connects ? "UCS_ERR_UNREACHABLE" : "UCS_ERR_NO_DEVICE"))
        *refusal = (struct refusal){
            .site = call->site, .in = call->in, .t = call->t, .connects = connects, .peer = peer};
    else if (ftr_call_succeeded(call) && connects == refusal->connects && peer == refusal->peer)
        refusal->site = 0;
}

static void see_mpi(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct refusal *refusal = &((struct state *)self)->refusals[task->index];
    if (!refusal->site || call->id != refusal->in)
        return;
    refusal->in_site = call->site;
    refusal->mpi_went_on = !call->unfinished && !ftr_call_failed(call);
}

/* Open MPI tries UCX among other networks, unless it is told to use it. */
static bool has_other_networks(const struct ftr_task *task)
{
    return ftr_value_is(ftr_start_fact(task, "mpi_abi"), "openmpi") &&
           !ftr_value_is(ftr_value_get(ftr_start_fact(task, "environment"), "OMPI_MCA_pml"), "ucx");
}

static enum ftr_severity severity_of(const struct state *state, const struct ftr_task *task)
{
    const struct refusal *refusal = &state->refusals[task->index];
    const struct ftr_outcome *outcome = ftr_outcome_of(state->diagnosis, task);
    if (refusal->mpi_went_on || ftr_ended_well(state->diagnosis, task))
        return FTR_NOTE;
    bool failed_soon = outcome->ending != FTR_RUNNING && outcome->ending != FTR_UNTRACED &&
                       ftr_since(outcome->t, refusal->t) < FTR_RECENT_NS;
    if (!refusal->in_site)
        return failed_soon && !refusal->in ? FTR_ERROR : FTR_WARNING;
    return !refusal->connects && has_other_networks(task) ? FTR_WARNING : FTR_ERROR;
}

static void tell_cause(struct ftr_finding *finding, const struct ftr_task *task,
                       const struct ftr_task *peer, bool connects)
{
    const char *own = ftr_phrase_settings(task, true);
    const char *others = peer ? ftr_phrase_settings(peer, true) : NULL;
    if (others && (!own || strcmp(own, others) != 0))
        ftr_finding_line(
            finding, "likely cause: they have no transport in common, with %s here and %s there",
            own ? own : "no limit", others);
    else if (own)
        ftr_finding_line(finding, "likely cause: no transport %s is left by %s",
                         connects ? "to it" : "on this host", own);
    const char *devices = ftr_phrase_rdma(task);
    if (!connects && devices)
        ftr_finding_line(finding, "%s has the active RDMA ports %s", ftr_phrase_host(task),
                         devices);
    else if (!connects)
        ftr_finding_line(finding, "%s has no active RDMA port", ftr_phrase_host(task));
    ftr_finding_line(finding, "`ucx_info -d` lists the transports and devices that UCX can use");
}

static const struct ftr_task *owner_of(const struct ftr_diagnosis *diagnosis,
                                       const struct ftr_task *task, const char *address)
{
    struct ftr_peers *peers = ftr_peers_new();
    FTR_EACH_TASK (each, diagnosis)
        ftr_peers_add(peers, each->reader);
    size_t index = ftr_peers_index_of(peers, task->reader, address);
    ftr_peers_free(peers);
    return ftr_task_at(diagnosis, index);
}

static void report(const struct state *state, struct ftr_task *task)
{
    const struct refusal *refusal = &state->refusals[task->index];
    struct ftr_finding *finding =
        ftr_report_task(state->diagnosis, "no-provider", severity_of(state, task), FTR_CAUSE,
                        ftr_text_key(refusal->connects ? "UCX endpoint" : "UCX context"), task);
    ftr_finding_time(finding, task, refusal->t);
    if (finding->count > 1)
        return;
    const struct ftr_task *peer = owner_of(state->diagnosis, task, refusal->peer);
    if (refusal->connects)
        ftr_finding_line(finding, "UCX found no transport from %s to %s", ftr_phrase_task(task),
                         ftr_phrase_owner(peer, refusal->peer));
    else
        ftr_finding_line(finding, "UCX found no transport for %s", ftr_phrase_task(task));
    ftr_finding_line(finding, "%s returned %s", ftr_finding_call(finding, task, refusal->site),
                     refusal->connects ? "UCS_ERR_UNREACHABLE" : "UCS_ERR_NO_DEVICE");
    const char *enclosing = ftr_finding_call(finding, task, refusal->in_site);
    if (enclosing)
        ftr_finding_add(finding, ", inside %s", enclosing);
    if (refusal->mpi_went_on)
        ftr_finding_line(finding, "MPI went on without it");
    tell_cause(finding, task, peer, refusal->connects);
}

static void conclude(void *self)
{
    const struct state *state = self;
    FTR_EACH_TASK (task, state->diagnosis)
        if (state->refusals[task->index].site)
            report(state, task);
}

const struct ftr_check ftr_check_no_transport = {
    .size = sizeof(struct state),
    .watch = {.layer = "ucx", .layer_call = see_ucx, .entered = see_mpi},
    .begin = begin,
    .conclude = conclude,
};

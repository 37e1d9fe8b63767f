/* no-provider: a process's last fi_getinfo found nothing, and it never opened an endpoint. */
#include "analyse/checks/fabric/no_provider_cause.h"
#include <stdlib.h>

struct search {
    uint64_t id, in; /* of the failed call; id is 0 if there is none */
    uint32_t site, in_site;
    int64_t t;
    bool has_endpoint;
    struct ftr_item *probe;
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct search *searches;
};

static void begin(void *self)
{
    struct state *state = self;
    state->searches = ftr_per_task(state->diagnosis, sizeof *state->searches);
}

static void see_fabric(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct search *search = &((struct state *)self)->searches[task->index];
    if (search->has_endpoint)
        return;
    if (ftr_has_word(call->function->roles, "fi-discover")) {
        if (ftr_value_is(ftr_call_value(call, "ret"), "-FI_ENODATA")) {
            *search =
                (struct search){call->id, call->in, call->site, 0, call->t, false, search->probe};
        } else if (ftr_call_succeeded(call) &&
                   ftr_call_value(call, "hints").tag != FTR_VALUE_NULL) {
            search->id = 0;
        }
        return;
    }
    const struct ftr_field *made = ftr_field_used_as(call->function, "made");
    if (made && made->type && ftr_call_succeeded(call) &&
        (strcmp(made->type->name, "ep") == 0 || strcmp(made->type->name, "pep") == 0)) {
        search->has_endpoint = true;
        search->id = 0;
    }
}

static void see_mpi(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct search *search = &((struct state *)self)->searches[task->index];
    if (!search->id || call->id != search->in)
        return;
    search->in_site = call->site;
    if (ftr_call_succeeded(call)) /* MPI found some other network */
        search->id = 0;
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    struct search *search = &((struct state *)self)->searches[task->index];
    if (!search->probe && ftr_item_is_event(event, "probe"))
        search->probe = ftr_diagnosis_own(ftr_diagnosis_in(self), ftr_item_copy(event));
}

/* Open MPI tries libfabric among other networks, so it may have failed for another reason. */
static bool needed_libfabric(const struct ftr_task *task)
{
    char *mtl = ftr_variable_of(task, "OMPI_MCA_mtl");
    char *provider = ftr_variable_of(task, "FI_PROVIDER");
    bool needed = provider || (mtl && strstr(mtl, "ofi") && *mtl != '^') ||
                  !ftr_value_is(ftr_start_fact(task, "mpi_abi"), "openmpi");
    free(mtl);
    free(provider);
    return needed;
}

static enum ftr_severity severity_of(const struct state *state, const struct ftr_task *task)
{
    const struct search *search = &state->searches[task->index];
    enum ftr_ending ending = ftr_ending_of(state->diagnosis, task);
    bool gave_up = ending == FTR_EXITED || ending == FTR_ABORTED || ending == FTR_FAILED;
    if (ftr_ended_well(state->diagnosis, task) || task->has_gap || task->filtered ||
        !(search->probe || gave_up))
        return FTR_NOTE;
    return search->in && !needed_libfabric(task) ? FTR_WARNING : FTR_ERROR;
}

/* The process to describe: the gravest case, and if possible one with a `probe` event. The launcher
 * kills most processes before they can write that. */
static struct ftr_task *best_informed(const struct state *state)
{
    struct ftr_task *best = NULL;
    int best_score = -1;
    FTR_EACH_TASK (task, state->diagnosis) {
        const struct search *search = &state->searches[task->index];
        if (!search->id)
            continue;
        int score = 2 * (int)(FTR_NOTE - severity_of(state, task)) + !!search->probe;
        if (score > best_score) {
            best = task;
            best_score = score;
        }
    }
    return best;
}

static void conclude(void *self)
{
    struct state *state = self;
    struct ftr_task *task = best_informed(state);
    if (!task)
        return;
    const struct search *search = &state->searches[task->index];
    struct ftr_finding *finding =
        ftr_report(state->diagnosis, "no-provider", severity_of(state, task), FTR_CAUSE, 0);
    ftr_finding_time(finding, task, search->t);
    ftr_finding_line(finding, "libfabric found no provider for %s", ftr_phrase_task(task));
    ftr_finding_line(finding, "fi_getinfo at %s returned -FI_ENODATA",
                     ftr_finding_site(finding, task, search->site));
    const char *enclosing = ftr_finding_call(finding, task, search->in_site);
    if (enclosing)
        ftr_finding_add(finding, ", inside %s", enclosing);
    ftr_explain_no_provider(finding, task, search->probe);

    size_t others = 0;
    FTR_EACH_TASK (each, state->diagnosis) {
        if (state->searches[each->index].id) {
            ftr_finding_blame(finding, each);
            others += each != task;
        }
    }
    if (others)
        ftr_finding_line(finding, "%zu more found none either", others);
}

const struct ftr_check ftr_check_no_provider = {
    .size = sizeof(struct state),
    .watch = {.layer = "fabric", .layer_call = see_fabric, .entered = see_mpi, .event = see_event},
    .begin = begin,
    .conclude = conclude,
};

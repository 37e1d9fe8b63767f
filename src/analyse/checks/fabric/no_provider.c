/* no-provider: a process's last fi_getinfo found nothing, and it never opened an endpoint. */
#include "analyse/checks/fabric/calls.h"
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
    state->searches = ftr_for_each_task(state->diagnosis, sizeof *state->searches);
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
        search->probe = ftr_item_copy(event);
}

/* Open MPI tries libfabric among other networks, so it may have failed for another reason. */
static bool needed_libfabric(const struct ftr_task *task)
{
    char *mtl = ftr_variable_of(task, "OMPI_MCA_mtl");
    char *provider = ftr_variable_of(task, "FI_PROVIDER");
    struct ftr_value abi = ftr_value_get(ftr_reader_process(task->reader)->start, "mpi_abi");
    bool needed =
        provider || (mtl && strstr(mtl, "ofi") && *mtl != '^') || !ftr_value_is(abi, "openmpi");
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

/* Of processes that failed alike, the launcher kills most before they can ask again. */
static struct ftr_task *best_witness(const struct state *state)
{
    struct ftr_task *best = NULL;
    int best_score = -1;
    for (size_t i = 0; i < ftr_task_count(state->diagnosis); i++) {
        if (!state->searches[i].id)
            continue;
        struct ftr_task *task = ftr_task_at(state->diagnosis, i);
        int score = 2 * (int)(FTR_NOTE - severity_of(state, task)) + !!state->searches[i].probe;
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
    struct ftr_task *witness = best_witness(state);
    if (!witness)
        return;
    const struct search *search = &state->searches[witness->index];
    struct ftr_finding *finding =
        ftr_report(state->diagnosis, "no-provider", severity_of(state, witness), FTR_CAUSE, 0);
    ftr_finding_time(finding, witness, search->t);
    ftr_finding_line(finding, "libfabric found no provider for %s", ftr_phrase_task(witness));
    ftr_finding_line(finding, "fi_getinfo at %s returned -FI_ENODATA",
                     ftr_finding_site(finding, witness, search->site));
    const struct ftr_function *enclosing =
        ftr_reader_site_function(witness->reader, search->in_site);
    if (enclosing)
        ftr_finding_add(finding, ", inside %s at %s", ftr_phrase_text(enclosing->name),
                        ftr_finding_site(finding, witness, search->in_site));
    ftr_explain_no_provider(finding, witness, search->probe);

    size_t others = 0;
    for (size_t i = 0; i < ftr_task_count(state->diagnosis); i++) {
        if (state->searches[i].id) {
            ftr_finding_blame(finding, ftr_task_at(state->diagnosis, i));
            others += i != witness->index;
        }
    }
    if (others)
        ftr_finding_line(finding, "%zu more found none either", others);
}

static void release(void *self)
{
    struct state *state = self;
    for (size_t i = 0; i < ftr_task_count(state->diagnosis); i++)
        free(state->searches[i].probe);
    free(state->searches);
}

const struct ftr_check ftr_check_no_provider = {
    .size = sizeof(struct state),
    .watch = {.layer = "fabric", .layer_call = see_fabric, .entered = see_mpi, .event = see_event},
    .begin = begin,
    .conclude = conclude,
    .release = release,
};

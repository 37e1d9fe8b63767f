/* leak: communicators, windows or files that were never freed, until MPI could make no more. The
 * call that fails is often innocent, and may be on another rank. */
#include "analyse/checks/mpi/common/report.h"

enum {
    LEAST_LEAKED = 200 /* live ones from one line; no MPI's limit is below this */
};

static const struct {
    const char *type, *noun;
} kinds[] = {{"comm", "communicator"}, {"win", "window"}, {"file", "file"}};

/* A site that makes handles, and how many of them are live. */
struct origin {
    struct ftr_task *task;
    struct ftr_call_info maker;
    int kind;
    uint64_t count;
};

struct handles {
    struct ftr_intmap origins; /* by ftr_site_key() */
    struct ftr_intmap live;    /* each handle's origin */
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_intmap handles; /* by task */
    struct ftr_task *refused;  /* the last task whose call to make a handle failed */
    struct ftr_call_info refusal;
    bool fatal;
};

static int kind_of(const struct ftr_type *type)
{
    for (size_t kind = 0; type && kind < FTR_COUNT(kinds); kind++)
        if (strcmp(type->name, kinds[kind].type) == 0)
            return (int)kind;
    return -1;
}

static struct handles *handles_of(struct state *state, const struct ftr_task *task)
{
    return ftr_intmap_obtain(&state->handles, task->index, sizeof(struct handles));
}

static void see_handle(struct state *state, struct ftr_task *task, const struct ftr_item *event)
{
    struct ftr_value name = ftr_value_get(event->body, "name");
    int kind = name.tag == FTR_VALUE_WORD ? kind_of(name.type) : -1;
    uint64_t site = kind < 0 ? FTR_ABSENT : ftr_key_word(event->body, "at");
    if (site > UINT32_MAX)
        return;
    struct handles *handles = handles_of(state, task);
    struct origin *origin =
        ftr_intmap_obtain(&handles->origins, ftr_site_key(task, site), sizeof(*origin));
    bool is_new = !ftr_intmap_put(&handles->live, name.word << 2 | (unsigned)kind, origin);
    *origin = (struct origin){task, ftr_call_of_event(task, event), kind, origin->count + is_new};
}

static void see_error(struct state *state, struct ftr_task *task, const struct ftr_item *error)
{
    struct ftr_call_info call = ftr_call_of_event(task, error);
    const struct ftr_field *made =
        call.function ? ftr_shape_of(task, call.function)->fields[FTR_USE_made] : NULL;
    if (state->fatal || !made || kind_of(made->type) < 0 ||
        !ftr_has_word("MPI_ERR_OTHER MPI_ERR_INTERN MPI_ERR_NO_MEM MPI_ERR_UNKNOWN MPI_ERR_IO",
                      ftr_phrase_value(ftr_value_get(error->body, "class"))))
        return;
    state->refused = task;
    state->refusal = call;
    state->fatal = ftr_key_int(error->body, "fatal", 0);
}

static void forget(void *pointer)
{
    struct handles *handles = pointer;
    if (handles) {
        ftr_intmap_clear(&handles->origins, free);
        ftr_intmap_clear(&handles->live, NULL);
    }
    free(handles);
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    struct state *state = self;
    if (ftr_item_is_event(event, "handle"))
        see_handle(state, task, event);
    else if (ftr_item_is_event(event, "error"))
        see_error(state, task, event);
    else if (ftr_item_is_event(event, "dropped")) /* a checkpoint restates those that still live */
        forget(ftr_intmap_take(&state->handles, task->index));
}

static void see_call(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    const struct ftr_field *freed = ftr_shape_of(task, call->function)->fields[FTR_USE_freed];
    int kind = freed ? kind_of(freed->type) : -1;
    if (kind < 0)
        return;
    struct origin *origin = ftr_intmap_take(&handles_of(self, task)->live,
                                            ftr_item_word(call, freed) << 2 | (unsigned)kind);
    if (origin)
        origin->count--;
}

/* A leak in a helper may be spread over many paths, so lines are counted. */
static const struct origin *largest_origin(struct state *state, const struct ftr_task *task)
{
    const struct origin *largest = NULL, *origin;
    const struct handles *handles = handles_of(state, task);
    struct ftr_intmap lines = {0};
    for (uint32_t at = 0; (origin = ftr_intmap_next(&handles->origins, &at));)
        *(uint64_t *)ftr_intmap_obtain(&lines, ftr_line_key(task, origin->maker.site),
                                       sizeof(uint64_t)) += origin->count;
    for (uint32_t at = 0; (origin = ftr_intmap_next(&handles->origins, &at));) {
        const uint64_t *of_line = ftr_intmap_get(&lines, ftr_line_key(task, origin->maker.site));
        if (*of_line >= LEAST_LEAKED && (!largest || origin->count >= largest->count))
            largest = origin;
    }
    ftr_intmap_clear(&lines, free);
    /* A filter may have hidden the calls that freed them. */
    bool has_filter = ftr_value_get(ftr_reader_process(task->reader)->start, "calls_filter").tag !=
                      FTR_VALUE_NULL;
    return has_filter || ftr_task_is_partial(task) ? NULL : largest;
}

static void conclude(void *self)
{
    struct state *state = self;
    struct ftr_diagnosis *diagnosis = state->diagnosis;
    if (!state->refused)
        return;
    const struct origin *worst = NULL;
    FTR_EACH_TASK (task, diagnosis) {
        const struct origin *origin = largest_origin(state, task);
        if (origin && (!worst || origin->count > worst->count))
            worst = origin;
    }
    if (!worst)
        return;

    struct ftr_finding *finding = ftr_report(
        diagnosis, "leak", ftr_ended_well(diagnosis, state->refused) ? FTR_WARNING : FTR_ERROR,
        FTR_CAUSE, 0);
    ftr_finding_site(finding, worst->task, worst->maker.site);
    ftr_finding_site(finding, state->refused, state->refusal.site);
    ftr_finding_time(finding, state->refused, state->refusal.entry - 1);
    ftr_finding_line(finding, "too many %ss: %s made %" PRIu64 " on %s that were never freed",
                     kinds[worst->kind].noun, ftr_phrase_call(worst->task, &worst->maker),
                     worst->count, ftr_phrase_task(worst->task));
    ftr_finding_line(finding, "%s on %s then failed to make another",
                     ftr_phrase_call(state->refused, &state->refusal),
                     ftr_phrase_task(state->refused));
    FTR_EACH_TASK (task, diagnosis) {
        const struct origin *origin = largest_origin(state, task);
        if (origin &&
            ftr_site_key(task, origin->maker.site) == ftr_site_key(worst->task, worst->maker.site))
            ftr_finding_blame(finding, task);
    }
    if (finding->rank_count > 1)
        ftr_finding_line(finding, "that line leaks on %s",
                         ftr_phrase_ranks(finding->ranks, finding->rank_count));
}

static void release(void *self)
{
    ftr_intmap_clear(&((struct state *)self)->handles, forget);
}

const struct ftr_check ftr_check_handle_exhaustion = {
    .size = sizeof(struct state),
    .watch = {.event = see_event, .entered = see_call, .entered_roles = FTR_ROLE(free)},
    .conclude = conclude,
    .release = release,
};

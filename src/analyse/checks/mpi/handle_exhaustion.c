/* leak: the communicators, windows or files that piled up until MPI could make no more. The call
 * that fails is often innocent, and may be on another rank. */
#include "analyse/checks/mpi/common/report.h"

enum {
    PILE = 200 /* live ones from one line; no MPI's limit is below this */
};

static const struct {
    const char *type, *noun;
} kinds[] = {{"comm", "communicator"}, {"win", "window"}, {"file", "file"}};

struct pile {
    struct ftr_task *task;
    uint32_t site;
    int kind;
    uint64_t count;
};

struct holdings {
    struct ftr_intmap piles; /* by site */
    struct ftr_intmap live;  /* each handle's pile */
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct ftr_intmap holdings; /* by task */
    struct ftr_task *refused;   /* the last to be refused a new one, in this call */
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

static struct holdings *holdings_of(struct state *state, const struct ftr_task *task)
{
    return ftr_intmap_obtain(&state->holdings, task->index, sizeof(struct holdings));
}

static void see_handle(struct state *state, struct ftr_task *task, struct ftr_value facts)
{
    struct ftr_value name = ftr_value_get(facts, "name");
    int kind = name.tag == FTR_VALUE_WORD ? kind_of(name.type) : -1;
    uint64_t site = kind < 0 ? FTR_ABSENT : ftr_key_word(facts, "at");
    if (site > UINT32_MAX)
        return;
    struct holdings *holdings = holdings_of(state, task);
    struct pile *pile = ftr_intmap_obtain(&holdings->piles, site, sizeof(*pile));
    bool is_new = !ftr_intmap_put(&holdings->live, name.word << 2 | (unsigned)kind, pile);
    *pile = (struct pile){task, (uint32_t)site, kind, pile->count + is_new};
}

static void see_error(struct state *state, struct ftr_task *task, const struct ftr_item *error)
{
    uint64_t site = ftr_key_word(error->body, "at");
    const struct ftr_function *function = ftr_reader_site_function(task->reader, site);
    const struct ftr_field *made =
        function ? ftr_shape_of(task, function)->fields[FTR_USE_made] : NULL;
    if (state->fatal || !made || kind_of(made->type) < 0 ||
        !ftr_has_word("MPI_ERR_OTHER MPI_ERR_INTERN MPI_ERR_NO_MEM MPI_ERR_UNKNOWN MPI_ERR_IO",
                      ftr_phrase_value(ftr_value_get(error->body, "class"))))
        return;
    state->refused = task;
    state->refusal =
        (struct ftr_call_info){.function = function, .site = (uint32_t)site, .entry = error->t};
    state->fatal = ftr_key_int(error->body, "fatal", 0);
}

static void forget(void *pointer)
{
    struct holdings *holdings = pointer;
    if (holdings) {
        ftr_intmap_clear(&holdings->piles, free);
        ftr_intmap_clear(&holdings->live, NULL);
    }
    free(holdings);
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    struct state *state = self;
    if (ftr_item_is_event(event, "handle"))
        see_handle(state, task, event->body);
    else if (ftr_item_is_event(event, "error"))
        see_error(state, task, event);
    else if (ftr_item_is_event(event, "dropped")) /* a checkpoint restates those that still live */
        forget(ftr_intmap_take(&state->holdings, task->index));
}

static void see_call(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    const struct ftr_field *freed = ftr_shape_of(task, call->function)->fields[FTR_USE_freed];
    int kind = freed ? kind_of(freed->type) : -1;
    if (kind < 0)
        return;
    struct pile *pile = ftr_intmap_take(&holdings_of(self, task)->live,
                                        ftr_item_word(call, freed) << 2 | (unsigned)kind);
    if (pile)
        pile->count--;
}

static const struct pile *largest_pile(struct state *state, const struct ftr_task *task)
{
    const struct pile *largest = NULL, *pile;
    const struct holdings *holdings = holdings_of(state, task);
    for (uint32_t at = 0; (pile = ftr_intmap_next(&holdings->piles, &at));)
        if (pile->count >= (largest ? largest->count : PILE))
            largest = pile;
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
    const struct pile *worst = NULL;
    FTR_EACH_TASK(task, diagnosis)
    {
        const struct pile *pile = largest_pile(state, task);
        if (pile && (!worst || pile->count > worst->count))
            worst = pile;
    }
    if (!worst)
        return;

    struct ftr_call_info maker = {.function =
                                      ftr_reader_site_function(worst->task->reader, worst->site),
                                  .site = worst->site};
    struct ftr_finding *finding = ftr_report(
        diagnosis, "leak", ftr_ended_well(diagnosis, state->refused) ? FTR_WARNING : FTR_ERROR,
        FTR_CAUSE, 0);
    ftr_finding_site(finding, worst->task, worst->site);
    ftr_finding_site(finding, state->refused, state->refusal.site);
    ftr_finding_time(finding, state->refused, state->refusal.entry - 1);
    ftr_finding_line(finding, "too many %ss: %s made %" PRIu64 " on %s that were never freed",
                     kinds[worst->kind].noun, ftr_phrase_call(worst->task, &maker), worst->count,
                     ftr_phrase_task(worst->task));
    ftr_finding_line(finding, "%s on %s then failed to make another",
                     ftr_phrase_call(state->refused, &state->refusal),
                     ftr_phrase_task(state->refused));
    FTR_EACH_TASK(task, diagnosis)
    {
        const struct pile *pile = largest_pile(state, task);
        if (pile && ftr_site_key(task, pile->site) == ftr_site_key(worst->task, worst->site))
            ftr_finding_blame(finding, task);
    }
    if (finding->rank_count > 1)
        ftr_finding_line(finding, "that line leaks on %s",
                         ftr_phrase_ranks(finding->ranks, finding->rank_count));
}

static void release(void *self)
{
    ftr_intmap_clear(&((struct state *)self)->holdings, forget);
}

const struct ftr_check ftr_check_handle_exhaustion = {
    .size = sizeof(struct state),
    .watch = {.event = see_event, .entered = see_call, .entered_roles = FTR_ROLE(free)},
    .conclude = conclude,
    .release = release,
};

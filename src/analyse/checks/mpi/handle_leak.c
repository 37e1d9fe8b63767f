/* leak: handles that were never freed, by the line that made them. The recorder counts them at
 * exit, so filters and gaps do not matter. A process that failed or was killed had no chance to
 * free its handles, and a few of them do not bear on another's failure. */
#include "analyse/checks/mpi/common/report.h"

enum {
    MANY = 10 /* from one line of one process: that looks like a loop */
};

/* The leak of one line in one process. Unrolling and inlining give a line several events. */
struct leak {
    const struct ftr_task *task;
    struct ftr_call_info maker;
    char *noun;
    uint64_t count;
    bool is_active, is_file;
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct leak *leaks;
    size_t count, capacity;
    struct ftr_intmap places; /* by line, kind and task: an index in `leaks`, plus 1 */
};

static const struct {
    const char *kind, *noun;
} nouns[] = {
    {"comm", "communicator"},        {"win", "window"},
    {"op", "reduction operation"},   {"info", "info object"},
    {"errhandler", "error handler"},
};

static const char *noun_for(struct ftr_value kind)
{
    for (size_t index = 0; index < FTR_COUNT(nouns); index++)
        if (ftr_value_is(kind, nouns[index].kind))
            return nouns[index].noun;
    return ftr_phrase_value(kind);
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    struct ftr_diagnosis *diagnosis = ftr_diagnosis_in(self);
    const struct ftr_outcome *outcome = ftr_outcome_of(diagnosis, task);
    if (!ftr_item_is_event(event, "leak") || outcome->failure ||
        (outcome->has_world && !outcome->finalize.function && !ftr_task_is_partial(task)))
        return;

    int64_t count = ftr_key_int(event->body, "count", 0);
    struct ftr_value kind = ftr_value_get(event->body, "kind");
    const struct ftr_call_info maker = ftr_call_of_event(task, event);
    if (!maker.function || count <= 0)
        return;

    /* Where the trace shows active requests and probed messages, the checks request_leak and
     * unmatched_message report them in more detail. */
    bool is_active = ftr_value_is(kind, "message") ||
                     (ftr_value_is(kind, "request") &&
                      !(ftr_shape_of(task, maker.function)->roles & FTR_ROLE(persistent)));
    if (is_active && !ftr_task_is_partial(task))
        return;

    struct state *state = self;
    const char *noun = noun_for(kind);
    uint64_t line = ftr_mix(ftr_site_key(task, maker.site), ftr_text_key(noun));
    size_t *place = ftr_intmap_obtain(&state->places, ftr_mix(line, task->index), sizeof(*place));
    if (!*place) {
        FTR_RESERVE(state->leaks, state->capacity, state->count + 1);
        state->leaks[state->count++] =
            (struct leak){task, maker, ftr_strdup(noun), 0, is_active, ftr_value_is(kind, "file")};
        *place = state->count;
    }
    state->leaks[*place - 1].count += (uint64_t)count;
}

static bool is_serious(const struct leak *leak)
{
    return leak->is_active || leak->is_file || leak->count >= MANY;
}

static void report(struct ftr_diagnosis *diagnosis, const struct leak *leak)
{
    struct ftr_finding *finding =
        ftr_report_call(diagnosis, "leak", is_serious(leak) ? FTR_WARNING : FTR_NOTE, FTR_FAULT,
                        leak->task, &leak->maker, ftr_text_key(leak->noun));
    if (finding->count == 1)
        ftr_finding_line(finding, "%s never %s %s made by %s", ftr_phrase_task(leak->task),
                         leak->is_active ? "completed"
                         : leak->is_file ? "closed"
                                         : "freed",
                         ftr_phrase_count(leak->count, leak->noun),
                         ftr_phrase_call(leak->task, &leak->maker));
    finding->tell_count = false;
    finding->is_aside = !is_serious(leak);
}

static void conclude(void *self)
{
    struct state *state = self;
    size_t serial = state->diagnosis->findings.count;
    struct ftr_finding *finding;
    bool has_error = ftr_reported(state->diagnosis, NULL, FTR_ERROR);
    for (size_t index = 0; index < state->count; index++) {
        const struct leak *leak = &state->leaks[index];
        if (ftr_ended_well(state->diagnosis, leak->task) && (!has_error || is_serious(leak)))
            report(state->diagnosis, leak);
    }
    while ((finding = ftr_reported_nth(state->diagnosis, serial++)))
        if (finding->count > 1)
            ftr_finding_line(finding, "that line leaks on %s",
                             ftr_phrase_ranks(finding->ranks, finding->rank_count));
}

static void release(void *self)
{
    struct state *state = self;
    for (size_t index = 0; index < state->count; index++)
        free(state->leaks[index].noun);
    free(state->leaks);
    ftr_intmap_clear(&state->places, free);
}

const struct ftr_check ftr_check_handle_leak = {
    .size = sizeof(struct state),
    .watch = {.event = see_event},
    .conclude = conclude,
    .release = release,
};

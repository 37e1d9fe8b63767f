/* buffer-race: the program's own access to the buffer of a pending operation, as --check saw it. */
#include "analyse/checks/mpi/common/report.h"
#include "analyse/findings/backtrace.h"

enum {
    MAX_LINES = 6
};

/* In the order of how much they say. */
enum evidence {
    SAME_VALUE,
    CHANGE, /* a checksum differs */
    ACCESS,
};

struct race {
    struct ftr_task *task;
    struct ftr_item *event;
    enum evidence evidence;
    uint64_t call_key; /* the same for one call's line in every rank */
    uint64_t key;      /* the same for its repeats */
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct race *races;
    size_t count, capacity;
    struct ftr_intmap seen;
    struct ftr_intmap unsettled; /* keys of the calls whose completion may clear a race */
};

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    struct state *state = self;
    struct ftr_call_info call;
    if (!ftr_item_is_event(event, "race") || !(call = ftr_call_of_event(task, event)).function)
        return;
    struct race race = {task, .evidence = ACCESS, .call_key = ftr_site_key(task, call.site)};
    if (ftr_value_is(ftr_value_get(event->body, "access"), "change"))
        race.evidence = CHANGE;
    else if (ftr_key_int(event->body, "same_value", 0))
        race.evidence = SAME_VALUE;
    race.key =
        ftr_mix(ftr_mix(race.call_key, ftr_backtrace_key(event)), 4 * task->index + race.evidence);
    if (ftr_intmap_put(&state->seen, race.key, state))
        return;
    race.event = ftr_item_copy(event);
    FTR_RESERVE(state->races, state->capacity, state->count + 1);
    state->races[state->count++] = race;
    /* The operations of one MPI_Startall cannot be told apart. */
    if (race.evidence == ACCESS && strcmp(call.function->name, "MPI_Startall") != 0)
        ftr_intmap_put(&state->unsettled,
                       ftr_mix(task->index, ftr_key_word(event->body, "posted_by")), state);
}

/* Programs often post a receive with more room than they own, and go on using the rest. */
static bool lies_past_message(const struct race *race, const struct ftr_op *receive)
{
    const struct ftr_datatype *type = receive->data.type;
    return race->task == receive->task &&
           ftr_key_word(race->event->body, "posted_by") == receive->start.id &&
           ftr_value_is(ftr_value_get(race->event->body, "buffer"), "receive") && type &&
           type->contiguous && type->extent == type->size && receive->received >= 0 &&
           ftr_key_int(race->event->body, "offset", -1) >= type->true_lb + receive->received;
}

static void see_completion(void *self, struct ftr_op *op, const struct ftr_item *call FTR_UNUSED)
{
    struct state *state = self;
    if (FTR_LIKELY(!state->unsettled.count) || op->kind != FTR_OP_RECEIVE ||
        !ftr_intmap_take(&state->unsettled, ftr_mix(op->task->index, op->start.id)))
        return;
    size_t kept = 0;
    for (struct race *race = state->races; race < state->races + state->count; race++) {
        if (lies_past_message(race, op)) {
            ftr_intmap_take(&state->seen, race->key);
            free(race->event);
        } else {
            state->races[kept++] = *race;
        }
    }
    state->count = kept;
}

static void explain(struct ftr_finding *finding, const struct race *race)
{
    const struct ftr_item *event = race->event;
    const char *rank = ftr_phrase_task(race->task);
    /* The access comes first among the sites, since that is the line to change. */
    const char *place =
        race->evidence == CHANGE ? "" : ftr_finding_backtrace(finding, race->task, event);
    const char *call = ftr_finding_call(finding, race->task, ftr_key_word(event->body, "at"));
    bool sent = ftr_value_is(ftr_value_get(event->body, "buffer"), "send");
    bool stored = ftr_value_is(ftr_value_get(event->body, "access"), "store");
    if (race->evidence == CHANGE) {
        ftr_finding_line(finding, "%s changed the buffer of %s while it was being sent", rank,
                         call);
    } else {
        ftr_finding_line(finding, "%s %s a buffer that was being %s%s", rank,
                         stored ? "wrote to" : "read", sent ? "sent" : "received", place);
        ftr_finding_line(finding, "the buffer is that of %s", call);
    }
    if (ftr_key_word(event->body, "offset") != FTR_ABSENT)
        ftr_finding_line(finding, "this was seen near byte %" PRId64 " of the buffer",
                         ftr_key_int(event->body, "offset", 0));
    uint64_t seen_at = ftr_key_word(event->body, "seen_at");
    if (race->evidence == CHANGE && ftr_reader_site_function(race->task->reader, seen_at))
        ftr_finding_line(finding,
                         "a checksum showed it in %s; no watchpoint saw the store, so its line is "
                         "unknown",
                         ftr_finding_call(finding, race->task, seen_at));
    if (race->evidence == SAME_VALUE)
        ftr_finding_line(finding, "the store wrote the value that was there already");
    ftr_finding_line(finding,
                     sent ? "MPI may read a send buffer until the operation has completed"
                          : "MPI may write a receive buffer until the operation has completed");
    if (race->evidence != CHANGE)
        ftr_backtrace_tell(finding, event);
}

/* MPI itself changes a send buffer that overlaps a receive buffer, which has been reported. */
static bool is_overlap(const struct state *state, const struct race *race)
{
    const char *at = ftr_reader_site(race->task->reader, ftr_key_word(race->event->body, "at"));
    const struct ftr_finding *finding;
    for (size_t i = 0; at && (finding = ftr_reported_nth(state->diagnosis, i)); i++)
        for (size_t j = 0; j < finding->site_count; j++)
            if (strcmp(finding->kind, "buffer-overlap") == 0 && strcmp(finding->sites[j], at) == 0)
                return true;
    return false;
}

/* Of one call's races, only those with the best evidence are reported. */
static void conclude(void *self)
{
    struct state *state = self;
    struct ftr_intmap best = {0}, told = {0};
    for (struct race *race = state->races; race < state->races + state->count; race++) {
        const struct race *other = ftr_intmap_get(&best, race->call_key);
        if (!other || other->evidence < race->evidence)
            ftr_intmap_put(&best, race->call_key, race);
    }
    for (const struct race *race = state->races; race < state->races + state->count; race++) {
        const struct race *other = ftr_intmap_get(&best, race->call_key);
        if (race->evidence < other->evidence ||
            (race->evidence == CHANGE && is_overlap(state, race)))
            continue;
        uint64_t key = ftr_mix(race->call_key, ftr_backtrace_key(race->event));
        bool is_new_line = !ftr_intmap_put(&told, key, state);
        struct ftr_finding *finding = ftr_report_task(
            state->diagnosis, "buffer-race", race->evidence == SAME_VALUE ? FTR_WARNING : FTR_ERROR,
            FTR_FAULT, race->call_key, race->task);
        ftr_finding_time(finding, race->task, race->event->t);
        if (finding->count == 1)
            explain(finding, race);
        else if (is_new_line && finding->site_count < MAX_LINES)
            ftr_finding_line(finding, "%s also accessed it%s", ftr_phrase_task(race->task),
                             ftr_finding_backtrace(finding, race->task, race->event));
        finding->tell_count =
            finding->rank_count > 1 && finding->ranks[0] != finding->ranks[finding->rank_count - 1];
    }
    ftr_intmap_clear(&told, NULL);
    ftr_intmap_clear(&best, NULL);
}

static void release(void *self)
{
    struct state *state = self;
    for (size_t i = 0; i < state->count; i++)
        free(state->races[i].event);
    free(state->races);
    ftr_intmap_clear(&state->seen, NULL);
    ftr_intmap_clear(&state->unsettled, NULL);
}

const struct ftr_check ftr_check_buffer_race = {
    .size = sizeof(struct state),
    .watch = {.event = see_event, .completed = see_completion},
    .conclude = conclude,
    .release = release,
};

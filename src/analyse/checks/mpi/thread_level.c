/* thread-level: calls that the level of thread support forbids, and what every level forbids: two
 * threads in collectives on one communicator, and a thread that stays in MPI past MPI_Finalize. */
#include "analyse/checks/mpi/common/report.h"

enum {
    /* Two cores may read their clocks a little out of order around a lock. */
    CLOCK_MARGIN_NS = 2000,
    COLLECTIVES_KEPT = 4,
    UNFINISHED_KEPT = 16,
};

enum level {
    SINGLE,
    FUNNELED,
    SERIALIZED,
    MULTIPLE, /* or unknown */
};

static const char *const level_names[] = {"MPI_THREAD_SINGLE", "MPI_THREAD_FUNNELED",
                                          "MPI_THREAD_SERIALIZED"};

/* A time for which a thread was surely inside a call. */
struct stay {
    struct ftr_call_info call;
    const struct ftr_field *object; /* of a collective: its communicator, window or file */
    uint64_t name;
};

struct pair {
    struct stay first, second;
    char *object; /* the name of their communicator, if they are collectives */
};

struct process {
    enum level level;
    bool has_session, has_threads;
    bool lacked_room; /* a call that seems unfinished may only have lost its return */
    struct ftr_call_info init;
    struct stay latest, other; /* the last call to return, and the last of another thread */
    struct stay collectives[COLLECTIVES_KEPT];
    size_t collective_count;
    struct stay *unfinished;
    size_t unfinished_count;

    /* The first fault of each sort. */
    struct ftr_call_info stray;
    struct pair overlap, race, past_finalize;
};

struct state {
    struct ftr_diagnosis *diagnosis;
    struct process *processes; /* by task */
};

static void begin(void *self)
{
    struct state *state = self;
    state->processes = ftr_per_task(state->diagnosis, sizeof(*state->processes));
    FTR_EACH_TASK (task, state->diagnosis) {
        enum level *level = &state->processes[task->index].level;
        while (*level < MULTIPLE &&
               !ftr_value_is(ftr_start_fact(task, "mpi_thread_level"), level_names[*level]))
            ++*level;
    }
}

/* False for queries, which no MPI minds, and for what any thread may call at any time: the calls
 * on infos, errors and the tool interface. None of those acts on one of these objects. */
static bool is_restricted(const struct ftr_function *function, uint64_t roles)
{
    if (FTR_LIKELY(roles & (FTR_COMMUNICATION_ROLES | FTR_ROLE(finalize))))
        return true;
    if ((function->traits & FTR_QUERY) || (roles & FTR_ROLE(abort)))
        return false;
    for (unsigned index = 0; index < function->field_count; index++) {
        const struct ftr_type *type = function->fields[index].type;
        if (type && type->class == FTR_CLASS_HANDLE &&
            ftr_has_word("comm datatype request win file group op", type->name))
            return true;
    }
    return false;
}

static bool overlap(const struct ftr_call_info *one, const struct ftr_call_info *two)
{
    return one->function && one->thread != two->thread &&
           ftr_since(one->exit, two->entry) > CLOCK_MARGIN_NS &&
           ftr_since(two->exit, one->entry) > CLOCK_MARGIN_NS;
}

static struct pair pair_of(const struct stay *one, const struct stay *two)
{
    bool in_order = one->call.entry <= two->call.entry;
    return (struct pair){*(in_order ? one : two), *(in_order ? two : one), NULL};
}

static void compare_collectives(struct process *process, struct ftr_task *task,
                                const struct stay *earlier, const struct stay *stay)
{
    if (process->race.first.call.function || !earlier->object || earlier->name != stay->name ||
        earlier->object->type != stay->object->type || !overlap(&earlier->call, &stay->call))
        return;
    struct ftr_value name = {.tag = FTR_VALUE_WORD, .type = stay->object->type, .word = stay->name};
    const struct ftr_comm_view *view = ftr_view_of_handle(task, name);
    process->race = pair_of(earlier, stay);
    process->race.object = ftr_strdup(view ? ftr_phrase_comm(view->comm) : ftr_phrase_value(name));
}

/* Calls come in the order of their return, so this one overlaps some call of another thread only if
 * it overlaps the last. */
static void compare(struct process *process, struct ftr_task *task, const struct stay *stay)
{
    const struct stay *other = &process->other;
    if (!process->overlap.first.call.function && overlap(&other->call, &stay->call))
        process->overlap = pair_of(other, stay);
    for (size_t index = 0; stay->object && index < COLLECTIVES_KEPT; index++)
        compare_collectives(process, task, &process->collectives[index], stay);
}

static void follow(struct process *process, struct ftr_task *task, const struct stay *stay)
{
    if (FTR_UNLIKELY(process->latest.call.thread != stay->call.thread) &&
        process->latest.call.function) {
        process->has_threads = true;
        process->other = process->latest;
    }
    if (FTR_UNLIKELY(process->has_threads))
        compare(process, task, stay);
    process->latest = *stay;
    if (stay->object)
        process->collectives[process->collective_count++ % COLLECTIVES_KEPT] = *stay;
}

static void see_call(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    struct state *state = self;
    struct process *process = &state->processes[task->index];
    const struct ftr_shape *shape = ftr_shape_of(task, call->function);
    if (FTR_UNLIKELY(shape->roles & (FTR_ROLE(init) | FTR_ROLE(session)))) {
        if (shape->roles & FTR_ROLE(session))
            process->has_session = true;
        else if (!process->init.function)
            process->init = ftr_call_info_of(call);
        return;
    }
    if (call->in || !is_restricted(call->function, shape->roles))
        return;

    struct stay stay = {.call = ftr_call_info_of(call)};
    /* The thread may have held a lock for each poll alone, and a poll's start may be that of an
     * earlier one. */
    if (call->function->traits & FTR_POLLS)
        stay.call.exit = stay.call.entry;
    if (shape->fields[FTR_USE_sequence] && FTR_WORD(shape, call, sequence) != FTR_ABSENT) {
        stay.object = shape->fields[FTR_USE_comm]
                          ?: shape->fields[FTR_USE_win] ?: shape->fields[FTR_USE_file];
        stay.name = ftr_item_word(call, stay.object);
    }
    if (FTR_UNLIKELY(call->thread != process->init.thread) && process->init.function &&
        !process->stray.function)
        process->stray = stay.call;

    if (FTR_LIKELY(!call->unfinished)) {
        /* An unfinished call that others follow was left by longjmp() at some unknown time. */
        process->unfinished_count = 0;
        follow(process, task, &stay);
    } else if (process->unfinished_count < UNFINISHED_KEPT) {
        if (!process->unfinished)
            process->unfinished = ftr_diagnosis_own(
                state->diagnosis, ftr_alloc(UNFINISHED_KEPT, sizeof(struct stay)));
        process->unfinished[process->unfinished_count++] = stay;
    }
}

/* A session may have begun in a dropped part of the trace. */
static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    if (ftr_item_is_event(event, "dropped") &&
        ftr_value_is(ftr_value_get(event->body, "reason"), "no-room"))
        ((struct state *)self)->processes[task->index].lacked_room = true;
    if (!event->restated)
        return;
    struct ftr_value name = ftr_value_get(event->body, "name");
    if (name.tag == FTR_VALUE_WORD && strcmp(name.type->name, "session") == 0)
        ((struct state *)self)->processes[task->index].has_session = true;
}

/* MPI_Finalize may begin while other threads are in MPI, since a callback of it may stop them. */
static void follow_unfinished(struct process *process, struct ftr_task *task,
                              const struct ftr_outcome *outcome)
{
    const struct ftr_call_info *finalize = &outcome->finalize;
    bool finalize_is_over = finalize->function && !process->has_session;
    for (size_t index = 0; index < process->unfinished_count; index++)
        if (process->unfinished[index].call.id == finalize->id && outcome->ending != FTR_CRASHED)
            finalize_is_over = false;
    for (size_t index = 0; index < process->unfinished_count; index++) {
        const struct stay *stay = &process->unfinished[index];
        follow(process, task, stay);
        if (finalize_is_over && overlap(finalize, &stay->call))
            process->past_finalize = (struct pair){*stay, {.call = *finalize}, NULL};
    }
}

static struct ftr_finding *report(struct ftr_diagnosis *diagnosis, enum ftr_precedence precedence,
                                  const char *rule, const struct ftr_task *task,
                                  const struct ftr_call_info *call)
{
    struct ftr_finding *finding =
        ftr_report_task(diagnosis, "thread-level", FTR_ERROR, precedence, ftr_text_key(rule), task);
    ftr_finding_time(finding, task, call->entry);
    if (finding->count == 1)
        return finding;
    ftr_finding_site(finding, task, call->site);
    return NULL;
}

static void tell_pair(struct ftr_finding *finding, const struct ftr_task *task,
                      const struct pair *pair)
{
    const struct ftr_call_info *first = &pair->first.call, *second = &pair->second.call;
    ftr_finding_site(finding, task, second->site);
    ftr_finding_site(finding, task, first->site);
    ftr_finding_line(finding, "thread %d called %s while thread %d was in %s", second->thread,
                     ftr_phrase_call(task, second), first->thread, ftr_phrase_call(task, first));
}

static void tell_remedy(struct ftr_finding *finding, const struct ftr_task *task,
                        const struct process *process, const char *needed)
{
    if (process->init.function)
        ftr_finding_line(finding, "thread %d got that level from %s", process->init.thread,
                         ftr_phrase_call(task, &process->init));
    ftr_finding_line(finding, "ask MPI_Init_thread for %s, and check what it provides", needed);
}

static void report_level(struct ftr_diagnosis *diagnosis, const struct ftr_task *task,
                         const struct process *process)
{
    const char *level = level_names[process->level];
    const struct ftr_call_info *stray = &process->stray;
    struct ftr_finding *finding;
    if (process->overlap.first.call.function) {
        if (!(finding =
                  report(diagnosis, FTR_CAUSE, "overlap", task, &process->overlap.first.call)))
            return;
        ftr_finding_line(finding, "two threads of %s were in MPI at once, which %s forbids",
                         ftr_phrase_task(task), level);
        tell_pair(finding, task, &process->overlap);
        tell_remedy(finding, task, process, "MPI_THREAD_MULTIPLE");
    } else if (stray->function && process->level < SERIALIZED) {
        /* With no two calls at once, it explains a failure only of a call of such a thread. */
        const struct ftr_call_info *inside = &ftr_outcome_of(diagnosis, task)->inside;
        bool is_cause = inside->function && inside->thread != process->init.thread;
        if (!(finding = report(diagnosis, is_cause ? FTR_CAUSE : FTR_FAULT,
                               is_cause ? "stray, unfinished" : "stray", task, stray)))
            return;
        ftr_finding_site(finding, task, stray->site);
        ftr_finding_line(finding, "thread %d of %s called %s, but %s allows only the main thread",
                         stray->thread, ftr_phrase_task(task), ftr_phrase_call(task, stray), level);
        tell_remedy(finding, task, process, "MPI_THREAD_SERIALIZED or more");
    } else if (process->has_threads && process->level < SERIALIZED) {
        /* The trace lacks MPI_Init, so either may be the main thread. */
        const struct ftr_call_info *one = &process->other.call, *two = &process->latest.call;
        if (!(finding = report(diagnosis, FTR_FAULT, "two threads", task, one)))
            return;
        ftr_finding_line(finding,
                         "two threads of %s called MPI, but %s allows only the main thread",
                         ftr_phrase_task(task), level);
        for (const struct ftr_call_info *call = one; call; call = call == one ? two : NULL) {
            ftr_finding_site(finding, task, call->site);
            ftr_finding_line(finding, "thread %d called %s", call->thread,
                             ftr_phrase_call(task, call));
        }
        tell_remedy(finding, task, process, "MPI_THREAD_SERIALIZED or more");
    }
}

static void report_any_level(struct ftr_diagnosis *diagnosis, const struct ftr_task *task,
                             const struct process *process)
{
    const struct pair *race = &process->race, *late = &process->past_finalize;
    struct ftr_finding *finding;
    if (race->object && (finding = report(diagnosis, FTR_CAUSE, "race", task, &race->first.call))) {
        ftr_finding_line(finding, "two threads of %s were in collectives on %s at once",
                         ftr_phrase_task(task), race->object);
        tell_pair(finding, task, race);
        ftr_finding_line(finding, "MPI pairs collectives by their order, which may then differ "
                                  "between ranks: give each thread a duplicate of its own");
    }
    if (late->first.call.function &&
        (finding = report(diagnosis, FTR_CAUSE, "finalize", task, &late->second.call))) {
        ftr_finding_line(finding, "%s finalized MPI while another thread was still in it",
                         ftr_phrase_task(task));
        struct pair in_order = pair_of(&late->first, &late->second);
        tell_pair(finding, task, &in_order);
    }
}

static void conclude(void *self)
{
    struct state *state = self;
    bool has_race = false;
    FTR_EACH_TASK (task, state->diagnosis) {
        struct process *process = &state->processes[task->index];
        if (!process->lacked_room)
            follow_unfinished(process, task, ftr_outcome_of(state->diagnosis, task));
        /* Each session has a level of its own, which the trace does not hold. */
        if (process->level != MULTIPLE && !process->has_session)
            report_level(state->diagnosis, task, process);
        report_any_level(state->diagnosis, task, process);
        has_race |= process->race.object != NULL;
        free(process->race.object);
    }
    /* The collectives of such threads pair by chance. */
    struct ftr_finding *finding;
    for (size_t serial = 0; has_race && (finding = ftr_reported_nth(state->diagnosis, serial));
         serial++)
        if (strcmp(finding->kind, "collective-mismatch") == 0)
            finding->precedence = FTR_CONSEQUENCE;
}

const struct ftr_check ftr_check_thread_level = {
    .size = sizeof(struct state),
    .watch = {.event = see_event, .entered = see_call},
    .begin = begin,
    .conclude = conclude,
};

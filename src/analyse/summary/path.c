#include "analyse/summary/path.h"

enum {
    MOST_THREADS = 256, /* of a rank; later ones share the last clock */
    RECENT_CALLS = 8,
    STUCK_SHARE = 10, /* a run is stuck if an unfinished wait takes more than 1/STUCK_SHARE of it */
};

/* A call that waits for several partners is charged once, to the latest. */
struct charge {
    uint64_t call;
    int64_t time;
    struct ftr_wait *wait;
};

/* The probes and empty polls just before a call. Their time counts as part of its wait. */
struct polling {
    const struct ftr_run_site *site; /* NULL if there are none */
    int64_t begin, end, busy;
};

/* The path's length at time t is t - begin - in_mpi + lead. */
struct thread_clock {
    int64_t in_mpi, in_mpi_at_end;
    int64_t lead; /* how much more work the longest path holds than this thread did itself */
    struct polling polling;
    struct charge charges[RECENT_CALLS];
};

struct rank_clock {
    bool begun, ended;
    int64_t begin, end, last_return;
    struct thread_clock *threads;
    size_t thread_count;
};

/* What the path keeps in each operation. */
struct op_state {
    int64_t length; /* of the path at its start */
    bool completed;
    int64_t own_work; /* of its thread, when it completed */

    /* Its latest dependency, which takes effect once it has completed. `late` is NULL if none. */
    struct ftr_rank_summary *late;
    int64_t late_length, arrival;
};

struct ftr_path {
    size_t op_storage;
    struct ftr_summary *summary;
    struct rank_clock *ranks;
};

static struct op_state *state_of(const struct ftr_path *path, const struct ftr_op *op)
{
    return ftr_op_storage(op, path->op_storage);
}

int64_t ftr_path_length(const struct ftr_path *path, const struct ftr_op *op)
{
    return state_of(path, op)->length;
}

FTR_INLINE struct thread_clock *thread_of(struct ftr_path *path, const struct ftr_task *task,
                                          int thread)
{
    struct rank_clock *rank = &path->ranks[task->index];
    size_t index = (size_t)ftr_clamp(thread, 0, MOST_THREADS - 1);
    FTR_RESERVE(rank->threads, rank->thread_count, index + 1);
    return &rank->threads[index];
}

static int64_t own_work(struct ftr_path *path, const struct ftr_task *task,
                        const struct ftr_call_info *call)
{
    const struct rank_clock *rank = &path->ranks[task->index];
    if (!rank->begun)
        return 0;
    int64_t in_mpi = thread_of(path, task, call->thread)->in_mpi;
    return ftr_sane_time(ftr_sane_time(call->entry) - rank->begin - in_mpi);
}

static void end_rank(struct rank_clock *rank, int64_t when)
{
    rank->ended = true;
    rank->end = ftr_later(when, rank->begin);
    for (size_t i = 0; i < rank->thread_count; i++)
        rank->threads[i].in_mpi_at_end = rank->threads[i].in_mpi;
}

void ftr_path_add_call(struct ftr_path *path, const struct ftr_task *task,
                       const struct ftr_item *call, const struct ftr_run_site *site)
{
    if (call->in)
        return;
    struct rank_clock *rank = &path->ranks[task->index];
    struct thread_clock *thread = thread_of(path, task, call->thread);
    const struct ftr_run_function *function = site->function;
    int64_t begin = ftr_sane_time(call->t), busy = ftr_sane_time(call->dur);
    int64_t end = begin + ftr_sane_time(call->span);
    if (!rank->begun) {
        rank->begun = function->starts_mpi && !call->unfinished;
        rank->begin = end;
        return;
    }
    if (function->ends_mpi)
        end_rank(rank, begin);
    rank->last_return = ftr_later(rank->last_return, end);
    thread->in_mpi = ftr_sane_time(thread->in_mpi + busy);

    struct polling *polling = &thread->polling;
    if (call->fruitless || function->probes) {
        if (!polling->site)
            *polling = (struct polling){.site = site, .begin = begin};
        polling->end = ftr_later(polling->end, end);
        polling->busy = ftr_sane_time(polling->busy + busy);
    } else if (!function->is_query) {
        polling->site = NULL;
    }
}

static bool leads_up_to(const struct polling *polling, const struct ftr_call_info *call)
{
    return polling->site && polling->end <= ftr_sane_time(call->entry);
}

int64_t ftr_path_waiting_since(struct ftr_path *path, const struct ftr_task *task,
                               const struct ftr_call_info *call)
{
    const struct polling *polling = &thread_of(path, task, call->thread)->polling;
    return leads_up_to(polling, call) ? polling->begin : ftr_sane_time(call->entry);
}

static void charge_wait(struct ftr_path *path, const struct ftr_task *task,
                        const struct ftr_call_info *call, struct ftr_rank_summary *late,
                        int64_t arrival)
{
    struct ftr_summary *summary = path->summary;
    struct thread_clock *thread = thread_of(path, task, call->thread);
    const struct polling *polling = &thread->polling;
    int64_t entry = ftr_sane_time(call->entry);
    arrival += entry - ftr_sources_time(summary->sources, task, entry);

    int64_t time = ftr_clamp(arrival - entry, 0, ftr_sane_time(ftr_sane_time(call->exit) - entry));
    const struct ftr_run_site *site = NULL;
    if (leads_up_to(polling, call) && arrival > polling->begin) {
        int64_t length = ftr_later(polling->end - polling->begin, 1);
        double share = (double)ftr_clamp(arrival - polling->begin, 0, length) / (double)length;
        int64_t earlier = (int64_t)(share * (double)polling->busy);
        site = earlier > time ? polling->site : NULL;
        time += earlier;
    }

    struct ftr_rank_summary *waiter = &summary->ranks[task->index];
    struct charge *charge = &thread->charges[call->id % RECENT_CALLS];
    bool charged = charge->wait && charge->call == call->id;
    if (late == waiter || time <= (charged ? charge->time : 0))
        return;
    if (charged) {
        charge->wait->count--;
        charge->wait->time -= (uint64_t)charge->time;
        waiter->waiting -= (uint64_t)charge->time;
    }
    if (!site)
        site = ftr_catalog_find(&summary->catalog, task, call->function, call->site)->site;
    *charge = (struct charge){
        call->id, time, ftr_wait_sums(&summary->waits, (struct ftr_wait_key){site, late, false})};
    charge->wait->count++;
    charge->wait->time += (uint64_t)time;
    waiter->waiting += (uint64_t)time;
}

/* Whether a standard send waits for its receiver is up to the library, so the times must tell. */
static bool was_buffered(const struct ftr_path *path, const struct ftr_op *op, int64_t posted)
{
    if (op->kind != FTR_OP_SEND || op->mode != FTR_SEND_STANDARD)
        return false;
    const struct ftr_sources *sources = path->summary->sources;
    return posted > ftr_sources_time(sources, op->task, op->finish.exit) ||
           (!ftr_send_may_wait(op) &&
            posted < ftr_sources_time(sources, op->task, op->finish.entry));
}

static void inherit(struct ftr_path *path, const struct ftr_op *op)
{
    const struct op_state *state = state_of(path, op);
    if (!op->finish.function || was_buffered(path, op, state->arrival))
        return;
    struct thread_clock *thread = thread_of(path, op->task, op->finish.thread);
    thread->lead = ftr_later(thread->lead, state->late_length - state->own_work);
    charge_wait(path, op->task, &op->finish, state->late, state->arrival);
}

void ftr_path_depend(struct ftr_path *path, struct ftr_op *op, const struct ftr_op *cause,
                     int64_t length)
{
    struct op_state *state = state_of(path, op);
    state->late = &path->summary->ranks[cause->task->index];
    state->late_length = length;
    state->arrival = ftr_sources_time(path->summary->sources, cause->task, cause->start.entry);
    if (state->completed)
        inherit(path, op);
}

/* The call may have been charged for a late start already. Only the time that the partner spent
 * outside MPI is added to that. */
void ftr_path_await_return(struct ftr_path *path, const struct ftr_task *task,
                           const struct ftr_call_info *call, const struct ftr_late_return *late)
{
    struct thread_clock *thread = thread_of(path, task, call->thread);
    thread->lead = ftr_later(thread->lead, late->length - own_work(path, task, call));
    const struct charge *charge = &thread->charges[call->id % RECENT_CALLS];
    int64_t explained = late->away + (charge->call == call->id ? charge->time : 0);
    int64_t begin =
        ftr_sources_time(path->summary->sources, task, ftr_path_waiting_since(path, task, call));
    charge_wait(path, task, call, &path->summary->ranks[late->task->index],
                ftr_clamp(begin + explained, 0, late->back));
}

int64_t ftr_path_length_before(struct ftr_path *path, const struct ftr_task *task,
                               const struct ftr_call_info *call)
{
    return ftr_sane_time(own_work(path, task, call) + thread_of(path, task, call->thread)->lead);
}

static void on_started(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    if (call)
        state_of(self, op)->length = ftr_path_length_before(self, op->task, &op->start);
}

static void on_completed(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    (void)call;
    struct op_state *state = state_of(self, op);
    state->own_work = own_work(self, op->task, &op->finish);
    state->completed = true;
    if (state->late)
        inherit(self, op);
}

struct ftr_path *ftr_path_new(struct ftr_summary *summary, struct ftr_replay *replay)
{
    struct ftr_path *path = ftr_alloc(1, sizeof *path);
    path->summary = summary;
    path->op_storage = ftr_replay_reserve_op_storage(replay, sizeof(struct op_state));
    path->ranks = ftr_alloc(summary->sources->count, sizeof *path->ranks);
    ftr_replay_observe(replay, &(struct ftr_observer){
                                   .self = path, .started = on_started, .completed = on_completed});
    return path;
}

/* Fills in the rank's times, and returns the length of the longest path that ends on it. */
static int64_t measure_rank(struct rank_clock *clock, struct ftr_rank_summary *rank,
                            const struct ftr_task *task)
{
    if (!clock->ended)
        end_rank(clock, ftr_later(clock->last_return,
                                  ftr_sane_time(ftr_reader_process(task->reader)->last_seen)));
    const struct thread_clock *busiest = clock->threads;
    for (size_t i = 1; i < clock->thread_count; i++)
        if (clock->threads[i].in_mpi_at_end > busiest->in_mpi_at_end)
            busiest = &clock->threads[i];
    int64_t in_mpi = ftr_clamp(busiest->in_mpi_at_end, 0, clock->end - clock->begin);
    rank->measured = true;
    rank->in_mpi = (uint64_t)in_mpi;
    rank->useful = (uint64_t)(clock->end - clock->begin - in_mpi);
    rank->waiting = rank->waiting < rank->in_mpi ? rank->waiting : rank->in_mpi;
    return (int64_t)rank->useful + busiest->lead;
}

static double ratio(double part, int64_t whole)
{
    return whole > 0 ? part / (double)whole : 1;
}

static int64_t longest_unfinished_wait(const struct ftr_summary *summary)
{
    int64_t longest = 0;
    for (const struct ftr_wait *wait = summary->waits; wait; wait = wait->hh.next)
        if (wait->key.unfinished)
            longest = ftr_later(longest, (int64_t)(wait->time / wait->count));
    return longest;
}

void ftr_path_finish(struct ftr_path *path)
{
    struct ftr_summary *summary = path->summary;
    const struct ftr_sources *sources = summary->sources;
    int64_t begin = FTR_LONGEST_TIME, end = 0, most_useful = 0, longest = 0;
    double all_useful = 0, ranks = 0;
    bool is_partial = sources->run->world_count && sources->run->worlds[0].missing.count;
    for (size_t i = 0; i < sources->count; i++) {
        const struct ftr_task *task = ftr_replay_task(summary->replay, i);
        struct rank_clock *clock = &path->ranks[i];
        if (!clock->begun)
            continue;
        int64_t length = measure_rank(clock, &summary->ranks[i], task);
        summary->ranks[i].measured = !task->has_gap;
        if (task->world != sources->processes[0]->world)
            continue;
        is_partial |= task->has_gap;
        longest = ftr_later(longest, length);
        most_useful = ftr_later(most_useful, (int64_t)summary->ranks[i].useful);
        all_useful += (double)summary->ranks[i].useful;
        ranks++;
        begin = ftr_clamp(ftr_sources_time(sources, task, clock->begin), 0, begin);
        end = ftr_later(end,
                        ftr_sources_time(sources, task, clock->end - summary->ranks[i].unfinished));
    }
    int64_t run_time = ftr_later(end - begin, longest);
    double mean_useful = ranks ? all_useful / ranks : 0;
    bool is_stuck = longest_unfinished_wait(summary) > run_time / STUCK_SHARE;
    summary->efficiency = (struct ftr_efficiency){
        .known = ranks && !is_partial && !is_stuck,
        .is_stuck = is_stuck,
        .parallel = ratio(mean_useful, run_time),
        .load_balance = ratio(mean_useful, most_useful),
        .communication = ratio((double)most_useful, run_time),
        .serialisation = ratio((double)most_useful, longest),
        .transfer = ratio((double)longest, run_time),
        .run_time = run_time,
        .critical_path = longest,
    };
}

void ftr_path_free(struct ftr_path *path)
{
    for (size_t i = 0; i < path->summary->sources->count; i++)
        free(path->ranks[i].threads);
    free(path->ranks);
    free(path);
}

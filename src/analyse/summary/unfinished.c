#include "analyse/summary/unfinished.h"

#include "analyse/replay/pending.h"

enum {
    MOST_THREADS = 256, /* of a rank; later ones share the last record */
    /* A thread whose last poll is older than this, at its last sign of life, has stopped polling.
     */
    STILL_POLLING_NS = 1000000000,
};

/* What one thread has been waiting in since its last call that returned with a result. */
struct wait {
    const struct ftr_run_site *site; /* NULL if there is none */
    uint64_t id;                     /* of the latest call */
    int64_t time, until;
    bool polls;
    const struct ftr_task *late;
    bool is_missing; /* `late` has not even begun its part */
    uint64_t *requests;
    size_t request_count, request_capacity;
};

struct rank {
    struct wait *threads;
    size_t thread_count;
    int failed_thread; /* plus 1: the one that crashed or met a fatal error, and so did not wait */
    bool finalizes;
};

struct unfinished {
    struct ftr_summary *summary;
    struct ftr_replay *replay;
    struct rank ranks[]; /* by task */
};

static struct wait *wait_of(struct rank *rank, int thread)
{
    size_t index = (size_t)ftr_clamp(thread, 0, MOST_THREADS - 1);
    FTR_RESERVE(rank->threads, rank->thread_count, index + 1);
    return &rank->threads[index];
}

static void add_request(void *context, uint64_t request)
{
    struct wait *wait = context;
    FTR_RESERVE(wait->requests, wait->request_capacity, wait->request_count + 1);
    wait->requests[wait->request_count++] = request;
}

/* The source of a probe, or the target of a one-sided call. */
static const struct ftr_task *named_peer(struct ftr_task *task, const struct ftr_shape *shape,
                                         const struct ftr_item *call)
{
    uint64_t peer = shape->roles & FTR_ROLE(probe) ? FTR_WORD(shape, call, source)
                                                   : FTR_WORD(shape, call, target);
    const struct ftr_comm_view *view = peer == FTR_ABSENT ? NULL : ftr_view_of(task, shape, call);
    return view && peer < (uint64_t)view->peer_count
               ? ftr_comm_task(view->comm, view->first_peer + (int)peer)
               : NULL;
}

static void on_entered(void *context, struct ftr_task *task, const struct ftr_item *call)
{
    struct unfinished *self = context;
    struct rank *rank = &self->ranks[task->index];
    if (call->in)
        return;
    struct wait *wait = wait_of(rank, call->thread);
    const struct ftr_shape *shape = ftr_shape_of(task, call->function);
    rank->finalizes |= (shape->roles & FTR_ROLE(finalize)) != 0;
    if (FTR_LIKELY(!call->unfinished && !call->fruitless)) {
        wait->site = NULL;
        return;
    }
    wait->time = ftr_sane_time((wait->site ? wait->time : 0) + ftr_sane_time(call->dur));
    wait->site = ftr_catalog_find(&self->summary->catalog, task, call->function, call->site)->site;
    wait->id = call->id;
    wait->until = ftr_later(wait->until, ftr_sane_time(call->t) + ftr_sane_time(call->span));
    wait->polls = !call->unfinished;
    wait->late = named_peer(task, shape, call);
    wait->request_count = 0;
    if (shape->roles & (FTR_ROLE(wait) | FTR_ROLE(test)))
        ftr_requests_each(shape, call, add_request, wait);
}

static void on_event(void *context, struct ftr_task *task, const struct ftr_item *event)
{
    if (ftr_item_is_event(event, "crash") ||
        (ftr_item_is_event(event, "error") && ftr_key_int(event->body, "fatal", 0)))
        ((struct unfinished *)context)->ranks[task->index].failed_thread =
            (int)ftr_key_int(event->body, "thread", event->thread) + 1;
}

static bool is_waiting(const struct rank *rank)
{
    for (size_t thread = 0; thread < rank->thread_count; thread++)
        if (rank->threads[thread].site)
            return true;
    return false;
}

/* A partner that has done its part is late only if it has left MPI, or died. */
static void consider_partner(const struct unfinished *self, struct wait *wait,
                             const struct ftr_task *partner, bool is_missing)
{
    if (partner && !wait->is_missing && (is_missing || !is_waiting(&self->ranks[partner->index]))) {
        wait->late = partner;
        wait->is_missing = is_missing;
    }
}

static void find_late_partner(const struct unfinished *self, struct wait *wait,
                              const struct ftr_op *op)
{
    if (op->done || !op->comm)
        return;
    if (op->collective) {
        for (int member = 0; member < op->comm->size && !wait->is_missing; member++)
            if (ftr_collective_lacks(op->collective, member))
                consider_partner(self, wait, ftr_comm_task(op->comm, member), true);
            else if (op->collective->ops[member] && !op->collective->ops[member]->done)
                consider_partner(self, wait, op->collective->ops[member]->task, false);
    } else if (op->kind != FTR_OP_COLLECTIVE && op->peer_member >= 0) {
        consider_partner(self, wait, ftr_comm_task(op->comm, op->peer_member), !op->counterpart);
    }
}

static void see_pending(void *context, struct ftr_op *op)
{
    struct unfinished *self = context;
    struct wait *wait = wait_of(&self->ranks[op->task->index], op->start.thread);
    if (wait->site && op->blocking && op->start.id == wait->id)
        find_late_partner(self, wait, op);
}

static const struct ftr_task *late_to_finalize(const struct unfinished *self, int world)
{
    for (size_t i = 0; i < self->summary->sources->count; i++) {
        const struct ftr_task *task = ftr_replay_task(self->replay, i);
        if (task->rank >= 0 && task->world == world && !self->ranks[i].finalizes &&
            !ftr_task_is_partial(task))
            return task;
    }
    return NULL;
}

static void add_to_summary(const struct unfinished *self, struct ftr_task *task, struct wait *wait)
{
    struct ftr_summary *summary = self->summary;
    for (size_t i = 0; i < wait->request_count; i++) {
        struct ftr_op *ops[2];
        for (size_t count = ftr_request_ops(task, wait->requests[i], ops); count--;)
            find_late_partner(self, wait, ops[count]);
    }
    const struct ftr_run_function *function = wait->site->function;
    const struct ftr_task *late =
        function->ends_mpi ? late_to_finalize(self, task->world) : wait->late;
    struct ftr_rank_summary *waiter = &summary->ranks[task->index];
    struct ftr_wait *sum = ftr_wait_sums(
        &summary->waits,
        (struct ftr_wait_key){wait->site, late ? &summary->ranks[late->index] : NULL, true});
    sum->count++;
    sum->time += (uint64_t)wait->time;
    if (!function->starts_mpi && !function->ends_mpi) {
        waiter->waiting += (uint64_t)wait->time;
        waiter->unfinished = ftr_later(waiter->unfinished, wait->time);
    }
}

static void drop_ended_waits(struct rank *rank, const struct ftr_task *task)
{
    const struct ftr_process *process = ftr_reader_process(task->reader);
    for (size_t thread = 0; thread < rank->thread_count; thread++) {
        struct wait *wait = &rank->threads[thread];
        bool was_abandoned = rank->finalizes && wait->site && !wait->site->function->ends_mpi;
        bool is_over =
            was_abandoned || (wait->polls && process->last_seen > wait->until + STILL_POLLING_NS);
        if (is_over || !wait->time || (size_t)rank->failed_thread == thread + 1)
            wait->site = NULL;
    }
}

static void on_ended(void *context)
{
    struct unfinished *self = context;
    size_t count = self->summary->sources->count;
    for (size_t i = 0; i < count; i++)
        drop_ended_waits(&self->ranks[i], ftr_replay_task(self->replay, i));
    ftr_replay_each_pending(self->replay, see_pending, self);
    for (size_t i = 0; i < count; i++)
        for (size_t thread = 0; thread < self->ranks[i].thread_count; thread++) {
            struct wait *wait = &self->ranks[i].threads[thread];
            if (wait->site)
                add_to_summary(self, ftr_replay_task(self->replay, i), wait);
            free(wait->requests);
        }
    for (size_t i = 0; i < count; i++)
        free(self->ranks[i].threads);
    free(self);
}

void ftr_unfinished_observe(struct ftr_summary *summary, struct ftr_replay *replay)
{
    struct unfinished *self =
        ftr_alloc(1, sizeof *self + summary->sources->count * sizeof *self->ranks);
    self->summary = summary;
    self->replay = replay;
    struct ftr_observer observer = {
        .self = self,
        .event = on_event,
        .entered = on_entered,
        .entered_roles = FTR_COMMUNICATION_ROLES | FTR_ROLE(init) | FTR_ROLE(finalize),
        .ended = on_ended,
    };
    ftr_replay_observe(replay, &observer);
}

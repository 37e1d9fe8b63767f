#include "analyse/summary/late_returns.h"

#include "analyse/replay/pending.h"
#include "analyse/summary/path.h"

enum {
    RECENT = 32,
    NS_PER_MEMBER = 10000, /* only a wait so long is worth a search through a whole group */
};

/* A stretch that a rank spent outside MPI. Times are on the run's common line. */
struct outside {
    int64_t left, back;
    int64_t length;           /* of the path, when it came back */
    bool ends_in_window_sync; /* the call that ended it */
};

struct history {
    int64_t last_return; /* on the rank's own scale; 0 before its first call */
    uint64_t count;
    struct outside recent[RECENT];
};

struct late_returns {
    struct ftr_summary *summary;
    struct history histories[]; /* by task */
};

/* One call's wait, and the latest return to MPI that explains its end. */
struct search {
    struct late_returns *self;
    const struct ftr_task *task;
    const struct ftr_call_info *call;
    int64_t begin, end;
    struct ftr_late_return found;
};

/* Polls with long work between them count as time outside MPI. */
static bool are_sparse_polls(const struct ftr_item *call)
{
    return call->repeat > 1 && call->dur < call->span / 2 &&
           call->span / (int64_t)call->repeat >= FTR_LONG_CALL_NS;
}

static void on_entered(void *context, struct ftr_task *task, const struct ftr_item *call)
{
    struct late_returns *self = context;
    struct history *history = &self->histories[task->index];
    if (call->in || are_sparse_polls(call))
        return;
    const struct ftr_sources *sources = self->summary->sources;
    int64_t entry = ftr_sane_time(call->t);
    if (history->last_return && entry - history->last_return >= FTR_LONG_CALL_NS) {
        struct ftr_call_info info = ftr_call_info_of(call);
        history->recent[history->count++ % RECENT] = (struct outside){
            .left = ftr_sources_time(sources, task, history->last_return),
            .back = ftr_sources_time(sources, task, entry),
            .length = ftr_path_length_before(self->summary->path, task, &info),
            .ends_in_window_sync = ftr_shape_of(task, call->function)->roles & FTR_ROLE(rma_sync),
        };
    }
    history->last_return = ftr_later(history->last_return, entry + ftr_sane_time(call->span));
}

/* The partner's return to MPI explains a wait that ended soon after it. If the wait ended well into
 * the partner's next stretch outside MPI, it did not need the partner at all. */
static void consider(struct search *search, const struct ftr_task *partner, bool only_window_sync)
{
    if (!partner || partner == search->task || partner->threaded || partner->filtered)
        return;
    const struct history *history = &search->self->histories[partner->index];
    struct ftr_late_return found = {0};
    int64_t unaided = 0;
    for (uint64_t age = 1; age <= RECENT && age <= history->count; age++) {
        const struct outside *outside = &history->recent[(history->count - age) % RECENT];
        if (outside->back <= search->begin)
            break;
        int64_t overlap = outside->back - ftr_later(outside->left, search->begin);
        if (outside->back > search->end)
            unaided = search->end - outside->left;
        else if (found.task)
            found.away += overlap;
        else if (overlap >= search->end - outside->back && overlap / 4 >= unaided &&
                 (outside->ends_in_window_sync || !only_window_sync))
            found = (struct ftr_late_return){partner, outside->back, overlap, outside->length};
    }
    if (found.back > search->found.back)
        search->found = found;
}

/* False if the call was too short to have waited. */
static bool begin_search(struct search *search, struct late_returns *self,
                         const struct ftr_task *task, const struct ftr_call_info *call)
{
    int64_t begin = ftr_path_waiting_since(self->summary->path, task, call);
    if (FTR_LIKELY(ftr_sane_time(call->exit) - begin < FTR_LONG_CALL_NS))
        return false;
    const struct ftr_sources *sources = self->summary->sources;
    *search = (struct search){.self = self,
                              .task = task,
                              .call = call,
                              .begin = ftr_sources_time(sources, task, begin),
                              .end = ftr_sources_time(sources, task, call->exit)};
    return true;
}

static int members_worth_a_search(const struct search *search, const struct ftr_comm *comm)
{
    return search->end - search->begin >= (int64_t)comm->size * NS_PER_MEMBER ? comm->size : 0;
}

static void end_search(const struct search *search)
{
    if (search->found.task)
        ftr_path_await_return(search->self->summary->path, search->task, search->call,
                              &search->found);
}

static bool had_finished(const struct search *search, const struct ftr_op *op)
{
    return op->finish.function && ftr_sources_time(search->self->summary->sources, op->task,
                                                   op->finish.exit) < search->begin;
}

/* A partner whose own call blocks does not leave MPI before its part is done. */
static void on_completed(void *context, struct ftr_op *op, const struct ftr_item *call)
{
    struct search search;
    if (!call || !op->comm || !op->finish.function || op->cancelled ||
        !begin_search(&search, context, op->task, &op->finish))
        return;
    if (op->kind == FTR_OP_COLLECTIVE) {
        int members =
            op->collective && !op->blocking ? members_worth_a_search(&search, op->comm) : 0;
        for (int member = 0; member < members; member++) {
            const struct ftr_op *part = op->collective->ops[member];
            if (part && !had_finished(&search, part))
                consider(&search, part->task, false);
        }
    } else if (op->peer_member >= 0) {
        const struct ftr_op *other = op->counterpart;
        if (!other || (!other->blocking && !had_finished(&search, other)))
            consider(&search, ftr_comm_task(op->comm, op->peer_member), false);
    }
    end_search(&search);
}

/* A one-sided call may wait for its target to enter MPI, or for any member to open an epoch or to
 * drop a lock. */
static void on_returned(void *context, struct ftr_task *task, const struct ftr_item *call)
{
    const struct ftr_shape *shape = ftr_shape_of(task, call->function);
    if (FTR_LIKELY(!(shape->roles & (FTR_ROLE(rma) | FTR_ROLE(rma_sync)))) ||
        (shape->roles & FTR_ROLE(collective)) || call->unfinished || call->fruitless)
        return;
    struct ftr_call_info info = ftr_call_info_of(call);
    const struct ftr_comm_view *view = ftr_view_of(task, shape, call);
    struct search search;
    if (!view || !begin_search(&search, context, task, &info))
        return;
    uint64_t target = FTR_WORD(shape, call, target);
    if (target < (uint64_t)view->peer_count)
        consider(&search, ftr_comm_task(view->comm, view->first_peer + (int)target), false);
    for (int member = members_worth_a_search(&search, view->comm); member--;)
        consider(&search, ftr_comm_task(view->comm, member),
                 !(shape->roles & FTR_ROLE(all_targets)));
    end_search(&search);
}

void ftr_late_returns_observe(struct ftr_summary *summary, struct ftr_replay *replay)
{
    struct late_returns *self =
        ftr_alloc(1, sizeof *self + summary->sources->count * sizeof *self->histories);
    self->summary = summary;
    struct ftr_observer observer = {
        .self = self,
        .entered = on_entered,
        .entered_roles = FTR_COMMUNICATION_ROLES | FTR_ROLE(init) | FTR_ROLE(finalize),
        .completed = on_completed,
        .returned = on_returned,
        .ended = free,
    };
    ftr_replay_observe(replay, &observer);
}

#include "analyse/order/order.h"

#include "analyse/order/doubts.h"
#include "analyse/order/state.h"
#include "analyse/replay/pending.h"
#include "base/hash.h"

enum {
    LEAST_MARGIN_NS = 2000,
    NS_RUN_FOR_EACH_OF_MARGIN = 1000000,
    MARGIN_BETWEEN_HOSTS_NS = 1000000000, /* the replay corrects only skews over half of this */
};

/* Calls that may learn from other processes with no operation in the replay that says from whom. */
#define LEARNING_ROLES                                                                             \
    (FTR_ROLE(probe) | FTR_ROLE(among_group) | FTR_ROLE(bridge) | FTR_ROLE(io) |                   \
     FTR_ROLE(access_start) | FTR_ROLE(access_complete) | FTR_ROLE(expose_wait))

FTR_INLINE struct op_order *order_of(const struct ftr_order *order, const struct ftr_op *op)
{
    return ftr_op_storage(op, order->storage);
}

struct ftr_mark ftr_order_mark(struct ftr_order *order, const struct ftr_task *task, int64_t t)
{
    struct task_order *own = &order->tasks[task->index];
    int64_t time = ftr_task_time(task, t);
    own->last_mark = time > own->last_mark ? time : own->last_mark + (own->last_mark < INT64_MAX);
    struct ftr_mark mark = {task->index, own->last_mark};
    ftr_clock_add(&own->clock, mark);
    return mark;
}

struct ftr_moment ftr_order_now(const struct ftr_order *order, const struct ftr_task *task,
                                int64_t t)
{
    const struct task_order *own = &order->tasks[task->index];
    int64_t time = ftr_task_time(task, t);
    return (struct ftr_moment){task,
                               ftr_clock_copy(own->clock),
                               time,
                               ftr_with_margin(order, time),
                               ftr_task_time(task, own->heard),
                               own->exchanges};
}

struct ftr_moment ftr_order_start_of(const struct ftr_order *order, const struct ftr_op *send)
{
    const struct op_order *start = order_of(order, send);
    int64_t time = ftr_task_time(send->task, send->start.entry);
    return (struct ftr_moment){send->task,
                               ftr_clock_copy(start->clock),
                               time,
                               ftr_with_margin(order, time),
                               ftr_task_time(send->task, start->heard),
                               0};
}

/* By `t` the task may have learned of anything that had happened. */
static void learn_all(struct ftr_order *order, const struct ftr_task *task, int64_t t)
{
    struct task_order *own = &order->tasks[task->index];
    int64_t floor = ftr_with_margin(order, ftr_task_time(task, t));
    ftr_clock_join(&own->clock, (struct ftr_clock){.floor = floor});
    own->heard = t;
}

static void see_start(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    (void)call;
    struct ftr_order *order = self;
    const struct task_order *own = &order->tasks[op->task->index];
    if (op->kind == FTR_OP_SEND || op->kind == FTR_OP_COLLECTIVE)
        *order_of(order, op) = (struct op_order){ftr_clock_copy(own->clock), own->heard, false};
}

/* Collectives with a root, on one group. Any other counts as flowing from all members to all. */
static bool has_root(const struct ftr_op *op, uint64_t patterns)
{
    return (op->roles & patterns) && !op->comm->is_inter && op->peer_member >= 0;
}

static bool flows_from_root(const struct ftr_op *op)
{
    return has_root(op, FTR_ROLE(broadcast) | FTR_ROLE(scatter));
}

static bool only_gives(const struct ftr_op *op)
{
    return op->member == op->peer_member ? flows_from_root(op)
                                         : has_root(op, FTR_ROLE(gather) | FTR_ROLE(reduce));
}

static void see_gathered(void *self, struct ftr_collective *collective)
{
    const struct ftr_order *order = self;
    const uint64_t prefixes = FTR_ROLE(scan) | FTR_ROLE(exscan);
    int size = collective->comm->size;
    if (collective->joined < size)
        return;
    struct ftr_clock all = {0};
    for (int member = 0; member < size; member++) {
        struct op_order *part = order_of(order, collective->ops[member]);
        ftr_clock_join(&all, part->clock);
        if (collective->ops[member]->roles & prefixes)
            ftr_clock_join(&part->clock, all);
        part->gathered = true;
    }
    for (int member = 0; member < size; member++) {
        const struct ftr_op *op = collective->ops[member];
        if (!(op->roles & prefixes) && !flows_from_root(op) && !only_gives(op)) {
            ftr_clock_release(&order_of(order, op)->clock);
            order_of(order, op)->clock = ftr_clock_copy(all);
        }
    }
    ftr_clock_release(&all);
}

/* The operation whose clock a receive or a collective learns; NULL if that is not known. */
static const struct ftr_op *cause_of(const struct ftr_order *order, const struct ftr_op *op)
{
    if (op->kind == FTR_OP_RECEIVE)
        return op->unsure ? NULL : op->counterpart;
    if (flows_from_root(op))
        return op->collective->ops[op->peer_member];
    return order_of(order, op)->gathered ? op : NULL;
}

static void see_completion(void *self, struct ftr_op *op, const struct ftr_item *call)
{
    (void)call;
    struct ftr_order *order = self;
    if (op->kind == FTR_OP_SEND || op->kind == FTR_OP_OTHER) {
        /* A synchronous send tells that its receive has not only been posted, but has matched. */
        if (op->mode == FTR_SEND_SYNCHRONOUS || (op->roles & (FTR_ROLE(get) | FTR_ROLE(io))))
            learn_all(order, op->task, op->finish.exit);
        return;
    }
    if (op->kind == FTR_OP_COLLECTIVE ? only_gives(op) : op->cancelled)
        return;
    struct task_order *own = &order->tasks[op->task->index];
    const struct ftr_op *cause = cause_of(order, op);
    own->exchanges++;
    own->heard = op->finish.exit;
    if (FTR_LIKELY(cause))
        ftr_clock_join(&own->clock, order_of(order, cause)->clock);
    else
        learn_all(order, op->task, op->finish.exit);
}

static void see_message_end(void *self, struct ftr_op *send, struct ftr_op *receive)
{
    (void)receive;
    if (send)
        ftr_clock_release(&order_of(self, send)->clock);
}

static void see_collective_end(void *self, struct ftr_collective *collective)
{
    for (int member = 0; member < collective->comm->size; member++)
        if (collective->ops[member])
            ftr_clock_release(&order_of(self, collective->ops[member])->clock);
}

static uint64_t target_key(const struct ftr_shape *shape, const struct ftr_item *call)
{
    return ftr_mix(FTR_WORD(shape, call, win), FTR_WORD(shape, call, target)) | 1;
}

/* Under a lock, what is written may be a flag for others, and what is read may be one of theirs. */
static void see_transfer(struct ftr_order *order, struct ftr_task *task,
                         const struct ftr_shape *shape, const struct ftr_item *call)
{
    struct task_order *own = &order->tasks[task->index];
    const struct ftr_comm_view *view = ftr_view_of(task, shape, call);
    if (!own->locks || !view)
        return;
    if (shape->roles & FTR_ROLE(get)) {
        uint64_t key = target_key(shape, call);
        own->reading_from = !own->reading || own->reading_from == key ? key : 0;
        own->reading = true;
    }
    if (FTR_WORD(shape, call, send_buffer) != FTR_ABSENT)
        ftr_order_signal(order, task, call->t,
                         ftr_comm_task(view->comm, (int)FTR_WORD(shape, call, target)));
}

/* MPI may take a lock at any time up to its release. An exclusive one follows all earlier holders,
 * and any lock follows the earlier exclusive ones. */
static void see_passive_sync(struct ftr_order *order, struct ftr_task *task,
                             const struct ftr_shape *shape, const struct ftr_item *call)
{
    struct task_order *own = &order->tasks[task->index];
    int64_t exit = ftr_call_info_of(call).exit;
    if (shape->roles & FTR_ROLE(lock)) {
        own->locks++;
        own->exclusive |= ftr_value_is(FTR_VALUE(shape, call, lock_type), "MPI_LOCK_EXCLUSIVE");
    }
    own->heard = exit;
    if (own->exclusive || own->reading)
        learn_all(order, task, exit);
    if (own->exclusive && (shape->roles & FTR_ROLE(unlock)))
        ftr_order_signal(order, task, call->t, NULL);
    own->locks -= own->locks && (shape->roles & FTR_ROLE(unlock));
    own->exclusive &= own->locks > 0;
    if (!own->locks || own->reading_from == target_key(shape, call) ||
        (own->locks == 1 && (shape->roles & FTR_ROLE(flush)) &&
         (shape->roles & FTR_ROLE(all_targets))))
        own->reading = false;
}

static void see_call(void *self, struct ftr_task *task, const struct ftr_item *call)
{
    const struct ftr_shape *shape = ftr_shape_of(task, call->function);
    if (call->fruitless || call->unfinished || FTR_WORD(shape, call, error))
        return;
    if (shape->roles & LEARNING_ROLES)
        learn_all(self, task, ftr_call_info_of(call).exit);
    else if (shape->roles & FTR_ROLE(rma))
        see_transfer(self, task, shape, call);
    else
        see_passive_sync(self, task, shape, call);
}

static void see_event(void *self, struct ftr_task *task, const struct ftr_item *event)
{
    struct ftr_order *order = self;
    order->is_partial |= ftr_item_is_event(event, "untracked");
    if (!ftr_item_is_event(event, "handle"))
        return;
    struct ftr_value name = ftr_value_get(event->body, "name");
    if (name.tag != FTR_VALUE_WORD ||
        (strcmp(name.type->name, "comm") != 0 && strcmp(name.type->name, "win") != 0))
        return;
    order->is_partial |= !ftr_view_of_handle(task, name);
    order->shares_memory |= ftr_value_is(ftr_value_get(event->body, "flavor"), "shared");
}

bool ftr_order_is_whole(const struct ftr_order *order)
{
    for (size_t index = 0; index < ftr_replay_task_count(order->replay); index++) {
        const struct ftr_task *task = ftr_replay_task(order->replay, index);
        int size = ftr_reader_process(task->reader)->world_size;
        if (task->rank < 0)
            continue;
        if (task->filtered || task->has_gap || task->threaded || size <= task->rank ||
            !ftr_replay_rank(order->replay, task->world, (task->rank + 1) % size))
            return false;
    }
    return !order->is_partial;
}

/* On one host, times differ only by how each process's counter was fitted to the wall clock. */
static int64_t margin_of(const struct ftr_replay *replay)
{
    int64_t longest = 0;
    for (size_t index = 0; index < ftr_replay_task_count(replay); index++) {
        const struct ftr_process *process =
            ftr_reader_process(ftr_replay_task(replay, index)->reader);
        if (strcmp(process->host, ftr_reader_process(ftr_replay_task(replay, 0)->reader)->host) !=
            0)
            return MARGIN_BETWEEN_HOSTS_NS;
        longest = process->last_seen > longest ? process->last_seen : longest;
    }
    return LEAST_MARGIN_NS + longest / NS_RUN_FOR_EACH_OF_MARGIN;
}

struct ftr_order *ftr_order_new(struct ftr_replay *replay)
{
    struct ftr_order *order = ftr_alloc(1, sizeof(*order));
    order->replay = replay;
    order->tasks = ftr_alloc(ftr_replay_task_count(replay), sizeof(*order->tasks));
    order->storage = ftr_replay_reserve_op_storage(replay, sizeof(struct op_order));
    order->margin = margin_of(replay);
    const struct ftr_observer observer = {
        .self = order,
        .event = see_event,
        .entered = see_call,
        .entered_roles =
            LEARNING_ROLES | FTR_ROLE(rma) | FTR_ROLE(lock) | FTR_ROLE(unlock) | FTR_ROLE(flush),
        .started = see_start,
        .completed = see_completion,
        .gathered = see_gathered,
        .message_settled = see_message_end,
        .collective_settled = see_collective_end,
    };
    ftr_replay_observe(replay, &observer);
    return order;
}

void ftr_order_free(struct ftr_order *order)
{
    for (size_t index = 0; index < ftr_replay_task_count(order->replay); index++)
        ftr_clock_release(&order->tasks[index].clock);
    for (size_t index = 0; index < FTR_SIGNALS_KEPT; index++)
        ftr_clock_release(&order->signals[index].clock);
    ftr_clock_release(&order->forgotten);
    free(order->tasks);
    free(order);
}

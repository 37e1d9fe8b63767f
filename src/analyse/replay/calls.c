#include "analyse/replay/calls.h"

#include "analyse/replay/gaps.h"
#include "analyse/replay/handles.h"
#include "analyse/replay/matching/messages.h"
#include "analyse/replay/matching/progress.h"
#include "analyse/replay/request_sets.h"
#include "analyse/replay/requests.h"
#include "analyse/replay/state/ops.h"
#include "analyse/replay/state/tasks.h"
#include <limits.h>

static const int64_t LARGE_SKEW = 500000000;

_Static_assert(FTR_USE_send_bytes == FTR_USE_send_buffer + 3 &&
                   FTR_USE_recv_bytes == FTR_USE_recv_buffer + 3,
               "each side's uses are buffer, count, type and bytes");

static int64_t amount(uint64_t word)
{
    return (int64_t)word < 0 ? -1 : (int64_t)word; /* FTR_ABSENT is negative */
}

static struct ftr_payload payload_of(struct task *task, const struct ftr_shape *shape,
                                     const struct ftr_item *call, enum ftr_use buffer)
{
    const struct ftr_field *const *fields = &shape->fields[buffer];
    return (struct ftr_payload){
        .address = ftr_item_word(call, fields[0]),
        .count = amount(ftr_item_word(call, fields[1])),
        .type = ftr_intmap_get(&task->datatypes, ftr_item_word(call, fields[2])),
        .bytes = amount(ftr_item_word(call, fields[3])),
    };
}

static struct op *make_send(struct task *task, const struct ftr_shape *shape,
                            const struct ftr_item *call, const struct ftr_comm_view *view)
{
    uint64_t dest = FTR_WORD(shape, call, dest), tag = FTR_WORD(shape, call, send_tag);
    if (dest >= (uint64_t)view->peer_count || tag > INT_MAX)
        return NULL;
    struct op *op = ftr_op_make(task, FTR_OP_SEND, view, call->function, call->site);
    ftr_op_set_envelope(op, view->first_peer + (int)dest, (int)tag);
    op->public.data = payload_of(task, shape, call, FTR_USE_send_buffer);
    return op;
}

static struct op *make_receive(struct task *task, const struct ftr_shape *shape,
                               const struct ftr_item *call, const struct ftr_comm_view *view)
{
    uint64_t source = FTR_WORD(shape, call, source), tag = FTR_WORD(shape, call, recv_tag);
    bool any_source = source == shape->any_source, any_tag = tag == shape->any_tag;
    if ((!any_source && source >= (uint64_t)view->peer_count) || (!any_tag && tag > INT_MAX))
        return NULL;
    struct op *op = ftr_op_make(task, FTR_OP_RECEIVE, view, call->function, call->site);
    ftr_op_set_envelope(op, any_source ? FTR_ANY : view->first_peer + (int)source,
                        any_tag ? FTR_ANY : (int)tag);
    op->public.data = payload_of(task, shape, call, FTR_USE_recv_buffer);
    return op;
}

static struct op *make_collective(struct task *task, const struct ftr_shape *shape,
                                  const struct ftr_item *call, const struct ftr_comm_view *view)
{
    uint64_t sequence = FTR_WORD(shape, call, sequence), root = FTR_WORD(shape, call, root);
    if (sequence == FTR_ABSENT || !sequence)
        return NULL;
    struct op *op = ftr_op_make(task, FTR_OP_COLLECTIVE, view, call->function, call->site);
    op->sequence = sequence;
    if (root < (uint64_t)view->peer_count)
        ftr_op_set_peer(&op->public, view->first_peer + (int)root);
    else if (root != FTR_ABSENT && root == shape->mpi_root)
        ftr_op_set_peer(&op->public, view->member);
    op->public.data = payload_of(task, shape, call, FTR_USE_send_buffer);
    op->public.room = payload_of(task, shape, call, FTR_USE_recv_buffer);
    return op;
}

/* The preparation of a persistent collective takes a number, but moves nothing. */
static void join_preparation(struct task *task, const struct op *prepared,
                             const struct ftr_item *call)
{
    struct op *op = ftr_op_copy(prepared);
    op->public.blocking = op->skips_wait = true;
    op->public.data = op->public.room = FTR_NO_PAYLOAD;
    op->public.roles &= ~FTR_PATTERN_ROLES;
    op->public.finish = ftr_call_info_of(call);
    ftr_op_start(op, call);
    ftr_finish_later(task, op, NULL);
}

/* The operation gets a request, or else is completed by this call. */
static void await_completion(struct task *task, const struct ftr_shape *shape,
                             const struct ftr_item *call, struct op *op)
{
    if (call->unfinished)
        return;
    if (shape->roles & FTR_ROLE(nonblocking)) {
        ftr_request_add(task, FTR_WORD(shape, call, request), op);
    } else if (op->public.kind != FTR_OP_RECEIVE) {
        ftr_finish_later(task, op, NULL);
    } else {
        struct status status = ftr_status_read(FTR_VALUE(shape, call, status));
        ftr_finish_later(task, op, &status);
    }
}

static void launch(struct task *task, const struct ftr_shape *shape, const struct ftr_item *call,
                   struct op *op)
{
    if (!op)
        return;
    if (shape->roles & FTR_ROLE(persistent)) {
        if (op->public.kind == FTR_OP_COLLECTIVE && !call->unfinished)
            join_preparation(task, op, call);
        ftr_request_prepare(task, FTR_WORD(shape, call, request), op);
        return;
    }
    op->public.blocking = !(shape->roles & FTR_ROLE(nonblocking));
    if (op->public.blocking && !call->unfinished)
        op->public.finish = ftr_call_info_of(call);
    ftr_op_start(op, call);
    await_completion(task, shape, call, op);
}

/* A matched probe takes its place in the order of receives; the data follows in another call. */
static void take_message(struct task *task, const struct ftr_shape *shape,
                         const struct ftr_item *call, const struct ftr_comm_view *view)
{
    struct op *op = call->unfinished ? NULL : make_receive(task, shape, call, view);
    if (!op)
        return;
    ftr_op_start(op, call);
    struct status status = ftr_status_read(FTR_VALUE(shape, call, status));
    ftr_receive_learn(op, &status);
    ftr_receive_claim(op);
    ftr_intmap_put(&task->messages, FTR_WORD(shape, call, message), op);
}

static void receive_taken(struct task *task, const struct ftr_shape *shape,
                          const struct ftr_item *call)
{
    struct op *op = ftr_intmap_take(&task->messages, FTR_WORD(shape, call, message));
    if (!op)
        return;
    op->public.data = payload_of(task, shape, call, FTR_USE_recv_buffer);
    op->public.maker = call->function;
    op->public.made_at = call->site;
    await_completion(task, shape, call, op);
}

/* A call that failed has done nothing, unless it got a message too long for its buffer. */
static bool was_refused(const struct ftr_shape *shape, const struct ftr_item *call)
{
    uint64_t error = FTR_WORD(shape, call, error);
    if (FTR_LIKELY(!error || error == FTR_ABSENT))
        return false;
    const char *class = ftr_constant_of(call, shape->fields[FTR_USE_error]);
    return !class || strcmp(class, "MPI_ERR_TRUNCATE") != 0;
}

static void start_operations(struct task *task, const struct ftr_shape *shape,
                             const struct ftr_item *call)
{
    uint64_t roles = shape->roles;
    const struct ftr_comm_view *view = ftr_view_of(&task->public, shape, call);
    if (was_refused(shape, call))
        return;
    if (roles & FTR_ROLE(probe)) {
        if (view && (roles & FTR_ROLE(matched)))
            take_message(task, shape, call, view);
    } else if (roles & FTR_ROLE(matched)) {
        receive_taken(task, shape, call);
    } else if (roles & (FTR_ROLE(send) | FTR_ROLE(receive))) {
        if (view && (roles & FTR_ROLE(send)))
            launch(task, shape, call, make_send(task, shape, call, view));
        if (view && (roles & FTR_ROLE(receive)))
            launch(task, shape, call, make_receive(task, shape, call, view));
    } else if (roles & FTR_ROLE(collective)) {
        if (view)
            launch(task, shape, call, make_collective(task, shape, call, view));
    } else if (roles & (FTR_ROLE(nonblocking) | FTR_ROLE(persistent))) {
        launch(task, shape, call,
               ftr_op_make(task, FTR_OP_OTHER, NULL, call->function, call->site));
    }
}

/* Ranks leave MPI_Init at much the same time, which shows a host whose clock is far off. */
static void measure_skew(struct task *task, const struct ftr_item *call)
{
    struct ftr_replay *replay = task->replay;
    int64_t exit = ftr_task_time(&task->public, ftr_call_info_of(call).exit);
    const struct task *first = replay->first_to_start;
    if (!first) {
        replay->first_to_start = task;
        replay->started_at = exit;
    } else if (first->public.world == task->public.world &&
               strcmp(ftr_reader_process(first->public.reader)->host,
                      ftr_reader_process(task->public.reader)->host) != 0) {
        int64_t skew = (int64_t)((uint64_t)exit - (uint64_t)replay->started_at);
        if (skew > LARGE_SKEW || skew < -LARGE_SKEW) {
            task->public.skew = skew;
            task->start_wall_ns = (int64_t)((uint64_t)task->start_wall_ns - (uint64_t)skew);
        }
    }
}

void ftr_call_begin(struct task *task, const struct ftr_shape *shape, const struct ftr_item *call)
{
    const uint64_t on_requests = FTR_ROLE(start) | FTR_ROLE(wait) | FTR_ROLE(test);
    uint64_t roles = shape->roles;
    task->call = call;
    task->finished = task->finishing_count = 0;
    for (const struct ftr_observer **each = ftr_listeners_of(task, call->function); *each; each++)
        (*each)->entered((*each)->self, &task->public, call);

    if (roles & FTR_COMMUNICATION_ROLES) {
        task->public.threaded |= task->mpi_thread >= 0 && task->mpi_thread != call->thread;
        task->mpi_thread = call->thread;
        if (shape->fields[FTR_USE_request_set])
            ftr_request_set_follow(task, shape, call);
        if (call->fruitless)
            return;
        if (FTR_UNLIKELY(call->values_lost) && (roles & on_requests))
            ftr_gap_begin(task);
        else if ((roles & on_requests) && !(roles & FTR_ROLE(probe)))
            ftr_requests_act(task, shape, call);
        else
            start_operations(task, shape, call);
    } else if ((roles & FTR_ROLE(init)) && !(roles & FTR_ROLE(session)) && !call->unfinished) {
        measure_skew(task, call);
    } else if (roles & FTR_ROLE(cancel)) {
        ftr_request_cancel(task, FTR_WORD(shape, call, request));
    } else if ((roles & FTR_ROLE(constructor)) && shape->fields[FTR_USE_old_type]) {
        ftr_handle_learn_layout(task, shape, call);
    }

    if ((roles & FTR_ROLE(free)) && !call->unfinished && !was_refused(shape, call)) {
        const struct ftr_field *freed = shape->fields[FTR_USE_freed];
        if (shape->frees_request)
            ftr_request_free(task, ftr_item_word(call, freed));
        else if (freed && freed->type)
            ftr_handle_forget(task, freed->type, ftr_item_word(call, freed));
    }
}

static bool blocks_on(struct task *task, struct op *op)
{
    struct ftr_op *public = &op->public;
    if (public->kind == FTR_OP_RECEIVE && !public->cancelled && !ftr_was_given_up(public)) {
        ftr_receive_claim(op);
        if (op->skips_wait || !op->queued || !op->took_message)
            return false;
        ftr_task_block(task, op, op->channel->sender);
    } else if (public->kind == FTR_OP_SEND &&
               (*task->replay->listeners.needed_buffering ||
                (*task->replay->listeners.found_receive && ftr_send_may_wait(public)))) {
        if (op->skips_wait || !ftr_send_must_wait(op)) {
            ftr_send_notify_of_receive(op);
            return false;
        }
        ftr_task_block(task, op, op->channel->mailbox->owner);
    } else if (public->collective && !op->skips_wait && !COLLECTIVE(public->collective)->gathered) {
        ftr_task_block(task, op, NULL);
    }
    return task->blocked_on != NULL;
}

bool ftr_call_finish(struct task *task)
{
    for (; task->finished < task->finishing_count; task->finished++) {
        struct op *op = task->finishing[task->finished];
        if (blocks_on(task, op))
            return false;
        ftr_op_complete(op, task->call);
    }
    FTR_NOTIFY(task->replay, returned, &task->public, task->call);
    task->call = NULL;
    return true;
}

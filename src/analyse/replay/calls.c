/* Turns a call into the operations that it starts, and waits for those that it completes. */
#include "analyse/replay/engine.h"

#include <limits.h>

static const int64_t LARGE_SKEW = 500000000;
static const struct ftr_payload NO_PAYLOAD = FTR_NO_PAYLOAD;

_Static_assert(FTR_USE_send_bytes == FTR_USE_send_buffer + 3 &&
                   FTR_USE_recv_bytes == FTR_USE_recv_buffer + 3,
               "each side's uses are buffer, count, type and bytes");

static int64_t amount(uint64_t word)
{
    return (int64_t)word < 0 ? -1 : (int64_t)word; /* FTR_ABSENT is negative */
}

static struct ftr_payload payload_of(struct player *player, const struct ftr_shape *shape,
                                     const struct ftr_item *call, enum ftr_use buffer)
{
    const struct ftr_field *const *fields = &shape->fields[buffer];
    return (struct ftr_payload){
        .address = ftr_item_word(call, fields[0]),
        .count = amount(ftr_item_word(call, fields[1])),
        .type = ftr_intmap_get(&player->datatypes, ftr_item_word(call, fields[2])),
        .bytes = amount(ftr_item_word(call, fields[3])),
    };
}

static struct op *make_op(struct player *player, const struct ftr_shape *shape,
                          const struct ftr_item *call, enum ftr_op_kind kind,
                          const struct ftr_view *view)
{
    static const struct op blank;
    struct op *op = ftr_op_new(player, &blank);
    struct ftr_op *public = &op->public;
    public->kind = kind;
    public->peer = public->peer_member = FTR_NO_RANK;
    public->blocking = !(shape->roles & (FTR_ROLE(nonblocking) | FTR_ROLE(persistent)));
    public->data = public->room = NO_PAYLOAD;
    public->roles = shape->roles;
    public->maker = call->function;
    public->made_at = call->site;
    if (view) {
        public->comm = view->comm;
        public->member = view->member;
        COMM(view->comm)->holds++;
    }
    return op;
}

static struct op *make_send(struct player *player, const struct ftr_shape *shape,
                            const struct ftr_item *call, const struct ftr_view *view)
{
    uint64_t dest = FTR_WORD(shape, call, dest), tag = FTR_WORD(shape, call, send_tag);
    if (dest >= (uint64_t)view->peer_count || tag > INT_MAX)
        return NULL;
    struct op *op = make_op(player, shape, call, FTR_OP_SEND, view);
    ftr_op_aim(&op->public, view->first_peer + (int)dest);
    ftr_op_set_tag(op, (int)tag);
    op->public.data = payload_of(player, shape, call, FTR_USE_send_buffer);
    op->public.mode = ftr_send_mode_of(shape->roles);
    return op;
}

static struct op *make_receive(struct player *player, const struct ftr_shape *shape,
                               const struct ftr_item *call, const struct ftr_view *view)
{
    uint64_t source = FTR_WORD(shape, call, source), tag = FTR_WORD(shape, call, recv_tag);
    bool any_source = source == shape->any_source, any_tag = tag == shape->any_tag;
    if ((!any_source && source >= (uint64_t)view->peer_count) || (!any_tag && tag > INT_MAX))
        return NULL;
    struct op *op = make_op(player, shape, call, FTR_OP_RECEIVE, view);
    ftr_op_aim(&op->public, any_source ? FTR_ANY : view->first_peer + (int)source);
    ftr_op_set_tag(op, any_tag ? FTR_ANY : (int)tag);
    op->wildcard = any_source || any_tag;
    op->public.data = payload_of(player, shape, call, FTR_USE_recv_buffer);
    return op;
}

static struct op *make_collective(struct player *player, const struct ftr_shape *shape,
                                  const struct ftr_item *call, const struct ftr_view *view)
{
    uint64_t sequence = FTR_WORD(shape, call, sequence), root = FTR_WORD(shape, call, root);
    if (sequence == FTR_ABSENT || !sequence)
        return NULL;
    struct op *op = make_op(player, shape, call, FTR_OP_COLLECTIVE, view);
    op->sequence = sequence;
    if (root < (uint64_t)view->peer_count)
        ftr_op_aim(&op->public, view->first_peer + (int)root);
    else if (root != FTR_ABSENT && root == shape->mpi_root)
        ftr_op_aim(&op->public, view->member);
    op->public.data = payload_of(player, shape, call, FTR_USE_send_buffer);
    op->public.room = payload_of(player, shape, call, FTR_USE_recv_buffer);
    return op;
}

/* The preparation of a persistent collective takes a number, but moves nothing. */
static void join_preparation(struct player *player, const struct op *prepared,
                             const struct ftr_item *call)
{
    struct op *op = ftr_op_new(player, prepared);
    op->public.blocking = op->forced = true;
    op->public.data = op->public.room = NO_PAYLOAD;
    op->public.roles &= ~FTR_PATTERN_ROLES;
    op->public.finish = ftr_call_info_of(call);
    ftr_op_start(op, call);
    ftr_finish_later(player, op, NULL);
}

static void launch(struct player *player, const struct ftr_shape *shape,
                   const struct ftr_item *call, struct op *op)
{
    if (!op)
        return;
    uint64_t request = FTR_WORD(shape, call, request);
    if (shape->roles & FTR_ROLE(persistent)) {
        if (op->public.kind == FTR_OP_COLLECTIVE && !call->unfinished)
            join_preparation(player, op, call);
        struct op *old = ftr_intmap_put(&player->prepared, request, op);
        if (old)
            ftr_op_free(old);
        return;
    }
    if (op->public.blocking && !call->unfinished)
        op->public.finish = ftr_call_info_of(call);
    ftr_op_start(op, call);
    if (call->unfinished)
        return;
    if (!op->public.blocking) {
        ftr_request_add(player, request, op);
    } else if (op->public.kind != FTR_OP_RECEIVE) {
        ftr_finish_later(player, op, NULL);
    } else {
        struct status status = ftr_status_read(FTR_VALUE(shape, call, status));
        ftr_finish_later(player, op, &status);
    }
}

/* A matched probe takes its place in the order of receives; the data follows in another call. */
static void take_message(struct player *player, const struct ftr_shape *shape,
                         const struct ftr_item *call, const struct ftr_view *view)
{
    struct op *op = call->unfinished ? NULL : make_receive(player, shape, call, view);
    if (!op)
        return;
    op->public.blocking = false;
    ftr_op_start(op, call);
    struct status status = ftr_status_read(FTR_VALUE(shape, call, status));
    ftr_receive_learn(op, &status);
    ftr_receive_claim(op);
    ftr_intmap_put(&player->messages, FTR_WORD(shape, call, message), op);
}

static void receive_taken(struct player *player, const struct ftr_shape *shape,
                          const struct ftr_item *call)
{
    struct op *op = ftr_intmap_take(&player->messages, FTR_WORD(shape, call, message));
    if (!op)
        return;
    op->public.data = payload_of(player, shape, call, FTR_USE_recv_buffer);
    op->public.maker = call->function;
    op->public.made_at = call->site;
    if (call->unfinished)
        return;
    if (shape->roles & FTR_ROLE(nonblocking)) {
        ftr_request_add(player, FTR_WORD(shape, call, request), op);
    } else {
        struct status status = ftr_status_read(FTR_VALUE(shape, call, status));
        ftr_finish_later(player, op, &status);
    }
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

static void start_operations(struct player *player, const struct ftr_shape *shape,
                             const struct ftr_item *call)
{
    uint64_t roles = shape->roles;
    const struct ftr_view *view = ftr_view_of(&player->public, shape, call);
    if (was_refused(shape, call))
        return;
    if (roles & FTR_ROLE(probe)) {
        if (view && (roles & FTR_ROLE(matched)))
            take_message(player, shape, call, view);
    } else if (roles & FTR_ROLE(matched)) {
        receive_taken(player, shape, call);
    } else if (roles & (FTR_ROLE(send) | FTR_ROLE(receive))) {
        if (view && (roles & FTR_ROLE(send)))
            launch(player, shape, call, make_send(player, shape, call, view));
        if (view && (roles & FTR_ROLE(receive)))
            launch(player, shape, call, make_receive(player, shape, call, view));
    } else if (roles & FTR_ROLE(collective)) {
        if (view)
            launch(player, shape, call, make_collective(player, shape, call, view));
    } else if (roles & (FTR_ROLE(nonblocking) | FTR_ROLE(persistent))) {
        launch(player, shape, call, make_op(player, shape, call, FTR_OP_OTHER, NULL));
    }
}

/* Ranks leave MPI_Init at much the same moment, which shows a host whose clock is far off. */
static void find_skew(struct player *player, const struct ftr_item *call)
{
    struct ftr_task *task = &player->public;
    struct ftr_replay *replay = player->replay;
    int64_t exit = ftr_task_time(task, ftr_call_info_of(call).exit);
    const struct player *first = replay->first_to_start;
    if (!first) {
        replay->first_to_start = player;
        replay->started_at = exit;
    } else if (first->public.world == task->world &&
               strcmp(ftr_reader_process(first->public.reader)->host,
                      ftr_reader_process(task->reader)->host) != 0) {
        int64_t skew = (int64_t)((uint64_t)exit - (uint64_t)replay->started_at);
        if (skew > LARGE_SKEW || skew < -LARGE_SKEW) {
            task->skew = skew;
            player->start_wall_ns = (int64_t)((uint64_t)player->start_wall_ns - (uint64_t)skew);
        }
    }
}

void ftr_call_begin(struct player *player, const struct ftr_shape *shape,
                    const struct ftr_item *call)
{
    const uint64_t on_requests = FTR_ROLE(start) | FTR_ROLE(wait) | FTR_ROLE(test);
    uint64_t roles = shape->roles;
    player->call = call;
    player->finished = player->finishing_count = 0;
    for (const struct ftr_observer *const *told = player->replay->listeners.entered; *told; told++)
        if (!(*told)->entered_roles || ((*told)->entered_roles & roles))
            (*told)->entered((*told)->self, &player->public, call);

    if (roles & FTR_COMMUNICATION_ROLES) {
        player->public.threaded |= player->mpi_thread >= 0 && player->mpi_thread != call->thread;
        player->mpi_thread = call->thread;
        if (shape->fields[FTR_USE_request_set])
            ftr_request_set_follow(player, shape, call);
        if (call->fruitless)
            return;
        if (FTR_UNLIKELY(call->values_lost) && (roles & on_requests))
            ftr_gap_begin(player);
        else if ((roles & on_requests) && !(roles & FTR_ROLE(probe)))
            ftr_requests_act(player, shape, call);
        else
            start_operations(player, shape, call);
    } else if ((roles & FTR_ROLE(init)) && !(roles & FTR_ROLE(session)) && !call->unfinished) {
        find_skew(player, call);
    } else if (roles & FTR_ROLE(cancel)) {
        ftr_request_cancel(player, FTR_WORD(shape, call, request));
    } else if ((roles & FTR_ROLE(constructor)) && shape->fields[FTR_USE_old_type]) {
        ftr_handle_lay_out(player, shape, call);
    }

    if ((roles & FTR_ROLE(free)) && !call->unfinished && !was_refused(shape, call)) {
        const struct ftr_field *freed = shape->fields[FTR_USE_freed];
        if (shape->frees_request)
            ftr_request_free(player, ftr_item_word(call, freed));
        else if (freed && freed->type)
            ftr_handle_forget(player, freed->type, ftr_item_word(call, freed));
    }
}

static bool blocks_on(struct player *player, struct op *op)
{
    struct ftr_op *public = &op->public;
    if (public->kind == FTR_OP_RECEIVE && !public->cancelled && !ftr_was_given_up(public)) {
        ftr_receive_claim(op);
        if (op->forced || !op->queued || !op->due)
            return false;
        ftr_block(player, op, op->channel->sender);
    } else if (public->kind == FTR_OP_SEND &&
               (*player->replay->listeners.needed_buffering ||
                (*player->replay->listeners.met && ftr_send_may_wait(public)))) {
        if (op->forced || !ftr_send_must_wait(op)) {
            ftr_send_meet(op);
            return false;
        }
        ftr_block(player, op, op->channel->mailbox->owner);
    } else if (public->collective && !op->forced && !INSTANCE(public->collective)->gathered) {
        ftr_block(player, op, NULL);
    }
    return player->blocked_on != NULL;
}

bool ftr_call_finish(struct player *player)
{
    for (; player->finished < player->finishing_count; player->finished++) {
        struct op *op = player->finishing[player->finished];
        if (blocks_on(player, op))
            return false;
        ftr_op_complete(op, player->call);
    }
    FTR_TELL(player->replay, returned, &player->public, player->call);
    player->call = NULL;
    return true;
}

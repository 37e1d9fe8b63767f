/* Operations, from the pool to their completion. */
#include "analyse/replay/engine.h"

enum {
    SLAB_OPS = 256
};

size_t ftr_replay_reserve_op_storage(struct ftr_replay *replay, size_t size)
{
    size_t offset = sizeof(struct op) + replay->op_storage;
    replay->op_storage += size + -size % _Alignof(struct op);
    return offset;
}

static struct op *op_in(const struct ftr_replay *replay, char *slab, size_t index)
{
    return (struct op *)(slab + index * (sizeof(struct op) + replay->op_storage));
}

static void add_slab(struct ftr_replay *replay)
{
    char *slab = ftr_alloc(SLAB_OPS, sizeof(struct op) + replay->op_storage);
    FTR_RESERVE(replay->slabs, replay->slab_capacity, replay->slab_count + 1);
    replay->slabs[replay->slab_count++] = slab;
    for (size_t index = SLAB_OPS; index--;) {
        op_in(replay, slab, index)->sibling = replay->spare_ops;
        replay->spare_ops = op_in(replay, slab, index);
    }
}

struct op *ftr_op_new(struct player *player, const struct op *model)
{
    struct ftr_replay *replay = player->replay;
    if (!replay->spare_ops)
        add_slab(replay);
    struct op *op = replay->spare_ops;
    replay->spare_ops = op->sibling;
    *op = *model;
    if (replay->op_storage)
        memset(op + 1, 0, replay->op_storage);
    op->public.task = &player->public;
    op->public.received = -1;
    if (op->public.comm)
        COMM(op->public.comm)->holds++;
    return op;
}

void ftr_op_free(struct op *op)
{
    struct ftr_replay *replay = PLAYER(op->public.task)->replay;
    op->live = false;
    op->sibling = replay->spare_ops;
    replay->spare_ops = op;
    if (op->public.comm)
        ftr_comm_release(COMM(op->public.comm));
}

void ftr_ops_free_all(struct ftr_replay *replay)
{
    for (size_t index = 0; index < replay->slab_count; index++)
        free(replay->slabs[index]);
    free(replay->slabs);
}

void ftr_replay_each_pending(struct ftr_replay *replay,
                             void (*visit)(void *context, struct ftr_op *op), void *context)
{
    for (size_t slab = 0; slab < replay->slab_count; slab++)
        for (size_t index = 0; index < SLAB_OPS; index++)
            if (op_in(replay, replay->slabs[slab], index)->live)
                visit(context, &op_in(replay, replay->slabs[slab], index)->public);
}

void ftr_op_aim(struct ftr_op *op, int member)
{
    op->peer_member = op->peer = member;
    if (member >= 0)
        op->peer = op->comm->ranks[member] < 0 ? FTR_NO_RANK : op->comm->ranks[member];
}

void ftr_op_set_tag(struct op *op, int tag)
{
    op->lane = op->public.tag = tag;
    if (op->public.roles & FTR_ROLE(partitioned)) {
        op->lane += FTR_PARTITIONED_LANE;
        op->public.unsure = true; /* they pair in the order of preparation, not of starting */
    }
}

enum ftr_send_mode ftr_send_mode_of(uint64_t roles)
{
    if (roles & FTR_ROLE(synchronous))
        return FTR_SEND_SYNCHRONOUS;
    if (roles & FTR_ROLE(buffered))
        return FTR_SEND_BUFFERED;
    return roles & FTR_ROLE(ready) ? FTR_SEND_READY : FTR_SEND_STANDARD;
}

void ftr_op_start(struct op *op, const struct ftr_item *call)
{
    op->live = true;
    op->public.any_source = op->public.peer_member == FTR_ANY;
    op->public.any_tag = op->public.tag == FTR_ANY;
    op->public.reduction = FTR_ABSENT;
    if (call)
        op->public.start = ftr_call_info_of(call);
    if (call && op->public.kind == FTR_OP_COLLECTIVE) {
        op->public.reduction = FTR_WORD(ftr_shape_of(op->public.task, call->function), call, op);
        ftr_overtaking_see_collective(&op->public, call);
    }
    FTR_TELL(PLAYER(op->public.task)->replay, started, &op->public, call);
    if (op->public.kind == FTR_OP_COLLECTIVE)
        ftr_collective_join(op);
    else if (op->public.kind != FTR_OP_OTHER)
        ftr_message_post(op, call != NULL);
}

/* Takes out of the queues what will never be paired, and says what is sure to be. */
static void close_message(struct op *op, bool seen_to_end)
{
    struct ftr_op *public = &op->public;
    if (public->cancelled && public->counterpart) {
        op->channel->unsure = public->unsure = public->counterpart->unsure = true;
    } else if (public->cancelled) {
        if (public->kind == FTR_OP_SEND && op->channel)
            ftr_tally_add(&op->channel->sent, op->lane, -1);
        ftr_message_unqueue(op);
    } else if (ftr_was_given_up(public) && public->kind == FTR_OP_SEND) {
        op->channel->unsure |= op->queued;
    } else if (public->kind == FTR_OP_RECEIVE && op->queued &&
               (!op->due || ftr_was_given_up(public))) {
        struct mailbox *mailbox = COMM(public->comm)->seats[public->member].mailbox;
        if (seen_to_end && op->channel && op->lane != FTR_ANY && !ftr_was_given_up(public)) {
            ftr_receive_claim(op);
            return;
        }
        mailbox->unsure |= seen_to_end; /* which message it takes, if any, is unknown */
        ftr_message_lose(op);
        ftr_mailbox_advance(mailbox);
    }
}

void ftr_op_complete(struct op *op, const struct ftr_item *call)
{
    struct ftr_op *public = &op->public;
    struct ftr_replay *replay = PLAYER(public->task)->replay;
    bool is_message = public->kind == FTR_OP_SEND || public->kind == FTR_OP_RECEIVE;
    if (is_message)
        close_message(op, call != NULL);
    if (call && public->kind == FTR_OP_RECEIVE && public->counterpart && !public->cancelled)
        FTR_TELL(replay, matched, public->counterpart, public);
    public->done = true;
    if (call)
        FTR_TELL(replay, completed, public, call);

    if (is_message)
        ftr_message_settle(op);
    else if (public->kind == FTR_OP_COLLECTIVE)
        ftr_collective_leave(op);
    else
        ftr_op_free(op);
}

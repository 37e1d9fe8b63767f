#include "analyse/replay/matching/progress.h"

#include "analyse/replay/matching/collectives.h"
#include "analyse/replay/matching/messages.h"
#include "analyse/replay/state/ops.h"
#include "analyse/replay/state/overtaking.h"

void ftr_op_start(struct op *op, const struct ftr_item *call)
{
    op->live = true;
    if (call)
        op->public.start = ftr_call_info_of(call);
    if (call && op->public.kind == FTR_OP_COLLECTIVE) {
        op->public.reduction = FTR_WORD(ftr_shape_of(op->public.task, call->function), call, op);
        ftr_overtaking_see_collective(&op->public, call);
    }
    FTR_NOTIFY(TASK(op->public.task)->replay, started, &op->public, call);
    if (op->public.kind == FTR_OP_COLLECTIVE)
        ftr_collective_join(op);
    else if (op->public.kind != FTR_OP_OTHER)
        ftr_message_post(op, call != NULL);
}

/* A completed operation that will never be paired leaves its queue. A receive that is known to
 * have taken a message is paired. */
static void close_message(struct op *op, bool seen_to_end)
{
    struct ftr_op *public = &op->public;
    if (public->cancelled && public->counterpart) {
        op->channel->unsure = public->unsure = public->counterpart->unsure = true;
    } else if (public->cancelled) {
        if (public->kind == FTR_OP_SEND && op->channel)
            ftr_tally_add(&op->channel->sent, op->match_tag, -1);
        ftr_message_unqueue(op);
    } else if (ftr_was_given_up(public) && public->kind == FTR_OP_SEND) {
        op->channel->unsure |= op->queued;
    } else if (public->kind == FTR_OP_RECEIVE && op->queued &&
               (!op->took_message || ftr_was_given_up(public))) {
        struct mailbox *mailbox = COMM(public->comm)->members[public->member].mailbox;
        if (seen_to_end && op->channel && op->match_tag != FTR_ANY && !ftr_was_given_up(public)) {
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
    struct ftr_replay *replay = TASK(public->task)->replay;
    bool is_message = public->kind == FTR_OP_SEND || public->kind == FTR_OP_RECEIVE;
    if (is_message)
        close_message(op, call != NULL);
    if (call && public->kind == FTR_OP_RECEIVE && public->counterpart && !public->cancelled)
        FTR_NOTIFY(replay, matched, public->counterpart, public);
    public->done = true;
    if (call)
        FTR_NOTIFY(replay, completed, public, call);

    if (is_message)
        ftr_message_settle(op);
    else if (public->kind == FTR_OP_COLLECTIVE)
        ftr_collective_leave(op);
    else
        ftr_op_free(op);
}

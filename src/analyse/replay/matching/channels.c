#include "analyse/replay/matching/channels.h"

#include "analyse/replay/state/ops.h"
#include "analyse/replay/state/tasks.h"
#include "base/hash.h"

struct mailbox *ftr_mailbox(struct comm *comm, int member)
{
    struct member *state = &comm->members[member];
    if (FTR_UNLIKELY(!state->mailbox)) {
        state->mailbox = ftr_alloc(1, sizeof(*state->mailbox));
        *state->mailbox = (struct mailbox){.comm = comm, .owner = state->task, .member = member};
        TAILQ_INIT(&state->mailbox->wildcards);
    }
    return state->mailbox;
}

struct channel *ftr_channel(struct comm *comm, int from, int to)
{
    struct mailbox *mailbox = ftr_mailbox(comm, to);
    struct channel *channel = ftr_intmap_get(&mailbox->channels, (uint64_t)from);
    if (FTR_UNLIKELY(!channel)) {
        channel = ftr_intmap_obtain(&mailbox->channels, (uint64_t)from, sizeof(*channel));
        TAILQ_INIT(&channel->sends);
        TAILQ_INIT(&channel->receives);
        channel->mailbox = mailbox;
        channel->sender = comm->members[from].task;
        channel->from = from;
    }
    return channel;
}

void ftr_tally_add(struct tally *tally, int64_t match_tag, int sign)
{
    if (match_tag >= FTR_PARTITIONED_TAGS)
        return;
    tally->count += (uint64_t)sign;
    tally->tags += (uint64_t)sign * ftr_mix((uint64_t)match_tag, 0);
}

void ftr_message_unqueue(struct op *op)
{
    if (!op->queued)
        return;
    op->queued = false;
    if (op->public.kind == FTR_OP_SEND) {
        TAILQ_REMOVE(&op->channel->sends, op, link);
        ftr_tally_add(&op->channel->queued, op->match_tag, -1);
    } else if (op->channel) {
        TAILQ_REMOVE(&op->channel->receives, op, link);
    } else {
        TAILQ_REMOVE(&COMM(op->public.comm)->members[op->public.member].mailbox->wildcards, op,
                     link);
    }
}

void ftr_message_settle(struct op *op)
{
    struct ftr_op *own = &op->public, *other = own->counterpart;
    struct ftr_replay *replay = TASK(own->task)->replay;
    if (op->queued || !own->done || (other && !other->done) || replay->ending)
        return;
    bool sends = own->kind == FTR_OP_SEND;
    FTR_NOTIFY(replay, message_settled, sends ? own : other, sends ? other : own);
    if (other)
        ftr_op_free(OP(other));
    ftr_op_free(op);
}

void ftr_message_lose(struct op *op)
{
    ftr_message_unqueue(op);
    op->public.lost = true;
    ftr_op_wake(op);
    ftr_message_settle(op);
}

/* Where messages may overtake, the status of the receive is all that tells which one it took. */
static bool has_other_size(const struct op *send, const struct op *receive)
{
    const struct ftr_op *public = &receive->public;
    if (!public->comm->allows_overtaking || send->public.data.bytes < 0)
        return false;
    return !public->failed && public->received >= 0 && public->received != send->public.data.bytes;
}

struct op *ftr_channel_first_send(const struct channel *channel, const struct op *receive)
{
    struct op *send, *first = NULL;
    TAILQ_FOREACH (send, &channel->sends, link) {
        if (!ftr_receive_accepts(receive, send->match_tag))
            continue;
        if (FTR_LIKELY(!has_other_size(send, receive)))
            return send;
        first = first ? first : send;
    }
    return first;
}

#include "analyse/replay/matching/channels.h"

#include "analyse/replay/matching/held.h"
#include "analyse/replay/state/ops.h"
#include "analyse/replay/state/tasks.h"
#include "base/hash.h"

enum {
    SIZES_TRIED = 256
};

struct mailbox *ftr_mailbox_make(struct comm *comm, int member)
{
    struct member *state = &comm->members[member];
    state->mailbox = ftr_alloc(1, sizeof(*state->mailbox));
    *state->mailbox = (struct mailbox){.comm = comm, .owner = state->task, .member = member};
    TAILQ_INIT(&state->mailbox->wildcards.list);
    return state->mailbox;
}

struct channel *ftr_channel(struct comm *comm, int from, int to)
{
    struct mailbox *mailbox = ftr_mailbox(comm, to);
    struct channel *channel = ftr_intmap_get(&mailbox->channels, (uint64_t)from);
    if (FTR_UNLIKELY(!channel)) {
        channel = ftr_intmap_obtain(&mailbox->channels, (uint64_t)from, sizeof(*channel));
        TAILQ_INIT(&channel->sends.list);
        TAILQ_INIT(&channel->receives.list);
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
    if (op->public.kind == FTR_OP_SEND) {
        ftr_queue_remove(&op->channel->sends, op);
        ftr_tally_add(&op->channel->queued, op->match_tag, -1);
        return;
    }
    struct mailbox *mailbox = op->channel
                                  ? op->channel->mailbox
                                  : COMM(op->public.comm)->members[op->public.member].mailbox;
    struct op_queue *queue = op->channel ? &op->channel->receives : &mailbox->wildcards;
    if (FTR_UNLIKELY(mailbox->held.root))
        ftr_held_see_departure(queue, op);
    mailbox->unresolved -= !op->channel || op->match_tag == FTR_ANY;
    ftr_queue_remove(queue, op);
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

/* `after` is NULL for the first. */
static struct op *next_accepted(struct op_queue *sends, struct op *after, const struct op *receive)
{
    if (receive->match_tag != FTR_ANY)
        return after ? ftr_queue_next(sends, after) : ftr_queue_first(sends, receive->match_tag);
    struct op *send = after ? TAILQ_NEXT(after, link) : TAILQ_FIRST(&sends->list);
    while (send && !ftr_receive_accepts(receive, send->match_tag))
        send = TAILQ_NEXT(send, link);
    return send;
}

struct op *ftr_channel_search(struct channel *channel, const struct op *receive)
{
    struct op *first = next_accepted(&channel->sends, NULL, receive), *send = first;
    for (int left = SIZES_TRIED; send && has_other_size(send, receive);)
        send = left-- ? next_accepted(&channel->sends, send, receive) : NULL;
    return send ? send : first;
}

/* Pairs sends with receives. A receive is paired only once it is known to have taken a message: it
 * has completed, or a later one with the same source and tag has. By then its wildcards are
 * resolved and it can no longer be cancelled, so no pair is ever undone. */
#include "analyse/replay/engine.h"

#include "base/hash.h"

enum {
    MAX_DEFERRED = 4096
};

static struct mailbox *mailbox_of(struct comm *comm, int member)
{
    struct seat *seat = &comm->seats[member];
    if (FTR_UNLIKELY(!seat->mailbox)) {
        seat->mailbox = ftr_alloc(1, sizeof(*seat->mailbox));
        *seat->mailbox = (struct mailbox){.comm = comm, .owner = seat->player, .member = member};
        TAILQ_INIT(&seat->mailbox->wildcards);
    }
    return seat->mailbox;
}

struct channel *ftr_channel(struct comm *comm, int from, int to)
{
    struct mailbox *mailbox = mailbox_of(comm, to);
    struct channel *channel = ftr_intmap_get(&mailbox->channels, (uint64_t)from);
    if (FTR_UNLIKELY(!channel)) {
        channel = ftr_intmap_obtain(&mailbox->channels, (uint64_t)from, sizeof(*channel));
        TAILQ_INIT(&channel->sends);
        TAILQ_INIT(&channel->receives);
        channel->mailbox = mailbox;
        channel->sender = comm->seats[from].player;
        channel->from = from;
    }
    return channel;
}

void ftr_mailbox_free(struct mailbox *mailbox)
{
    if (mailbox)
        ftr_intmap_clear(&mailbox->channels, free);
    free(mailbox);
}

void ftr_tally_add(struct tally *tally, int64_t lane, int sign)
{
    if (lane >= FTR_PARTITIONED_LANE)
        return;
    tally->count += (uint64_t)sign;
    tally->tags += (uint64_t)sign * ftr_mix((uint64_t)lane, 0);
}

void ftr_message_unqueue(struct op *op)
{
    if (!op->queued)
        return;
    op->queued = false;
    if (op->public.kind == FTR_OP_SEND) {
        TAILQ_REMOVE(&op->channel->sends, op, link);
        ftr_tally_add(&op->channel->queued, op->lane, -1);
    } else if (op->channel) {
        TAILQ_REMOVE(&op->channel->receives, op, link);
    } else {
        TAILQ_REMOVE(&COMM(op->public.comm)->seats[op->public.member].mailbox->wildcards, op, link);
    }
}

void ftr_message_settle(struct op *op)
{
    struct ftr_op *own = &op->public, *other = own->counterpart;
    struct ftr_replay *replay = PLAYER(own->task)->replay;
    if (op->queued || !own->done || (other && !other->done) || replay->ending)
        return;
    bool sends = own->kind == FTR_OP_SEND;
    FTR_TELL(replay, message_settled, sends ? own : other, sends ? other : own);
    if (other)
        ftr_op_free(OP(other));
    ftr_op_free(op);
}

static void wake_for(const struct op *op)
{
    struct player *player = PLAYER(op->public.task);
    if (player->blocked_on == op)
        ftr_wake(player);
}

void ftr_message_lose(struct op *op)
{
    ftr_message_unqueue(op);
    op->public.lost = true;
    wake_for(op);
    ftr_message_settle(op);
}

void ftr_message_pair(struct op *send, struct op *receive)
{
    struct channel *channel = send->channel;
    bool unsure = !ftr_channel_is_sure(channel) || send->public.unsure || receive->public.unsure ||
                  send->straddles || receive->straddles || channel->mailbox->owner->in_gap ||
                  send->public.task->threaded || receive->public.task->threaded ||
                  send->public.comm->allows_overtaking;
    ftr_message_unqueue(send);
    ftr_message_unqueue(receive);
    ftr_tally_add(&channel->received, send->lane, 1);
    receive->channel = channel;
    send->public.counterpart = &receive->public;
    receive->public.counterpart = &send->public;
    send->public.unsure = receive->public.unsure = unsure;
    wake_for(send);
    wake_for(receive);
    if (receive->public.done) {
        if (receive->public.finish.function)
            FTR_TELL(channel->mailbox->comm->replay, matched, &send->public, &receive->public);
        ftr_message_settle(receive);
    }
}

bool ftr_receive_accepts(const struct op *receive, int64_t lane)
{
    return receive->lane == lane || (receive->lane == FTR_ANY && lane < FTR_PARTITIONED_LANE);
}

static struct op *first_accepting(const struct op_queue *receives, int64_t lane, uint64_t before)
{
    struct op *receive;
    TAILQ_FOREACH (receive, receives, link) {
        if (receive->serial >= before)
            break;
        if (ftr_receive_accepts(receive, lane))
            return receive;
    }
    return NULL;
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
        if (!ftr_receive_accepts(receive, send->lane))
            continue;
        if (FTR_LIKELY(!has_other_size(send, receive)))
            return send;
        first = first ? first : send;
    }
    return first;
}

static void stall(struct channel *channel)
{
    if (channel->stalled)
        return;
    channel->stalled = true;
    channel->next_stalled = channel->mailbox->stalled;
    channel->mailbox->stalled = channel;
}

/* Pairs what can be paired with this tag. Returns the unresolved wildcard in the way, if any. */
static struct op *pair_lane(struct channel *channel, int64_t lane)
{
    for (;;) {
        struct op *receive = first_accepting(&channel->receives, lane, UINT64_MAX);
        if (!receive || receive->lane == FTR_ANY)
            return receive;
        if (receive->public.cancelling && !receive->public.finish.function)
            return receive; /* as with a wildcard, its status will tell */
        if (!receive->due)
            return NULL;
        struct op *wildcard = first_accepting(&channel->mailbox->wildcards, lane, receive->serial);
        if (wildcard)
            return wildcard;
        if (FTR_UNLIKELY(channel->had_gap) && ftr_channel_took_lost(channel, receive)) {
            ftr_receive_of_lost(receive);
            continue;
        }
        struct op *send = ftr_channel_first_send(channel, receive);
        if (!send)
            return NULL;
        ftr_message_pair(send, receive);
    }
}

/* Marks the receive, and the earlier ones with its tag, as having taken a message. */
static void mark_due(struct op *receive)
{
    receive->due = true;
    for (struct op *earlier = receive; (earlier = TAILQ_PREV(earlier, op_queue, link));) {
        if (earlier->lane != receive->lane)
            continue;
        if (earlier->due)
            break;
        earlier->due = true;
    }
}

void ftr_channel_advance(struct channel *channel)
{
    struct op *receive = TAILQ_FIRST(&channel->receives), *last_kept = NULL;
    channel->mailbox->comm->holds++;
    while (receive) {
        /* Pairing takes out the earliest receives of one tag, so never one that was passed over. */
        uint64_t serial = receive->serial;
        if (receive->due &&
            first_accepting(&channel->receives, receive->lane, serial + 1) == receive &&
            pair_lane(channel, receive->lane))
            stall(channel);
        receive = last_kept ? TAILQ_NEXT(last_kept, link) : TAILQ_FIRST(&channel->receives);
        if (receive && receive->serial == serial) {
            last_kept = receive;
            if (receive->due)
                stall(channel);
            receive = TAILQ_NEXT(receive, link);
        }
    }
    ftr_comm_release(channel->mailbox->comm);
}

void ftr_mailbox_advance(struct mailbox *mailbox)
{
    struct channel *channel = mailbox->stalled;
    mailbox->stalled = NULL;
    for (struct channel *next; channel; channel = next) {
        next = channel->next_stalled;
        channel->stalled = false;
        ftr_channel_advance(channel);
    }
    if (!mailbox->stalled)
        mailbox->deferred = 0;
}

void ftr_receive_claim(struct op *receive)
{
    struct channel *channel = receive->channel;
    if (!receive->queued || !channel || receive->lane == FTR_ANY)
        return;
    mark_due(receive);
    struct op *wildcard = pair_lane(channel, receive->lane);
    if (wildcard && receive->queued) {
        stall(channel);
        receive->forced = true;
        if (++channel->mailbox->deferred > MAX_DEFERRED) {
            channel->mailbox->unsure = true;
            ftr_message_lose(wildcard);
            ftr_mailbox_advance(channel->mailbox);
        }
    } else if (receive->queued &&
               (ftr_is_blind(channel->sender) || channel->sender->public.exhausted)) {
        channel->had_gap |= channel->sender && channel->sender->in_gap;
        ftr_receive_of_lost(receive);
    }
}

void ftr_receive_resolve(struct op *receive, int from, int tag)
{
    struct ftr_op *public = &receive->public;
    bool was_queued = receive->queued;
    ftr_message_unqueue(receive);
    ftr_op_aim(public, from);
    receive->lane = public->tag = tag;
    if (!was_queued)
        return;

    struct channel *channel = ftr_channel(COMM(public->comm), from, public->member);
    struct op *before = TAILQ_LAST(&channel->receives, op_queue);
    while (before && before->serial > receive->serial)
        before = TAILQ_PREV(before, op_queue, link);
    if (before)
        TAILQ_INSERT_AFTER(&channel->receives, before, receive, link);
    else
        TAILQ_INSERT_HEAD(&channel->receives, receive, link);
    receive->channel = channel;
    receive->queued = true;
    mark_due(receive);
    ftr_mailbox_advance(channel->mailbox);
}

static void post_send(struct op *send, bool counted)
{
    struct ftr_op *public = &send->public;
    struct channel *channel = ftr_channel(COMM(public->comm), public->member, public->peer_member);
    send->channel = channel;
    if (counted)
        ftr_tally_add(&channel->sent, send->lane, 1);
    if (ftr_is_blind(channel->sender) || ftr_is_blind(channel->mailbox->owner)) {
        public->lost = channel->had_gap = true;
        return;
    }
    TAILQ_INSERT_TAIL(&channel->sends, send, link);
    ftr_tally_add(&channel->queued, send->lane, 1);
    send->queued = true;
    if (FTR_UNLIKELY(channel->had_gap) && counted)
        ftr_channel_reconcile(channel);
    pair_lane(channel, send->lane);
}

static void release_sender(const struct channel *channel)
{
    struct player *sender = channel->sender;
    if (sender && sender->blocked_on && sender->blocked_on->channel == channel &&
        sender->blocked_on->public.kind == FTR_OP_SEND && !ftr_send_must_wait(sender->blocked_on)) {
        sender->blocked_on->forced = true;
        ftr_wake(sender);
    }
}

static void post_receive(struct op *receive)
{
    struct ftr_op *public = &receive->public;
    struct mailbox *mailbox = mailbox_of(COMM(public->comm), public->member);
    if (ftr_is_blind(mailbox->owner)) {
        public->lost = true;
        return;
    }
    receive->serial = ++mailbox->posted;
    receive->queued = true;
    if (public->peer_member != FTR_ANY) {
        receive->channel = ftr_channel(mailbox->comm, public->peer_member, public->member);
        TAILQ_INSERT_TAIL(&receive->channel->receives, receive, link);
        release_sender(receive->channel);
        return;
    }
    TAILQ_INSERT_TAIL(&mailbox->wildcards, receive, link);
    if (!mailbox->had_wildcard) {
        mailbox->had_wildcard = true;
        const struct channel *channel;
        for (uint32_t at = 0; (channel = ftr_intmap_next(&mailbox->channels, &at));)
            release_sender(channel);
    }
}

void ftr_message_post(struct op *op, bool counted)
{
    if (op->public.kind == FTR_OP_SEND)
        post_send(op, counted);
    else
        post_receive(op);
}

void ftr_send_meet(struct op *send)
{
    if (!ftr_send_may_wait(&send->public))
        return;
    /* A receive that was replayed first is paired already, but `matched` waits for its turn. */
    const struct op *receive =
        send->queued ? first_accepting(&send->channel->receives, send->lane, UINT64_MAX)
                     : OP(send->public.counterpart);
    if (receive && !receive->public.done)
        FTR_TELL(PLAYER(send->public.task)->replay, met, &send->public, &receive->public);
}

/* Whether the send would still be waiting for its receive if MPI never buffered. Where a receive
 * from any source could have taken it, the answer is no. */
bool ftr_send_must_wait(struct op *send)
{
    const struct ftr_op *public = &send->public;
    if (!send->queued || public->cancelled || public->mode > FTR_SEND_SYNCHRONOUS ||
        send->lane >= FTR_PARTITIONED_LANE || public->task->threaded)
        return false;
    const struct channel *channel = send->channel;
    const struct player *receiver = channel->mailbox->owner;
    return !channel->had_gap && !channel->mailbox->had_wildcard && !ftr_is_blind(receiver) &&
           !receiver->public.exhausted && !receiver->public.threaded &&
           !first_accepting(&channel->receives, send->lane, UINT64_MAX) &&
           !ftr_intmap_get(&PLAYER(public->task)->buffered_sites, public->start.site);
}

/* A communicator that was freed in a gap has no checkpoint, and one also made there has no trace.
 */
static bool shows_messages(const struct seat *seat)
{
    const struct player *player = seat->player;
    return !ftr_is_blind(player) &&
           (seat->taken ? !seat->uncounted : !player->has_unknown_comm && !player->gaps);
}

bool ftr_messages_are_known(const struct ftr_comm *comm, int from, int to)
{
    const struct seat *seats = COMM(comm)->seats;
    const struct mailbox *mailbox = seats[to].mailbox;
    if (!shows_messages(&seats[to]) || (from != FTR_ANY && !shows_messages(&seats[from])))
        return false;
    if (!mailbox || mailbox->unsure)
        return !mailbox;
    const struct channel *channel = ftr_intmap_get(&mailbox->channels, (uint64_t)from);
    if (from != FTR_ANY)
        return !channel || ftr_channel_is_sure(channel);
    for (uint32_t at = 0; (channel = ftr_intmap_next(&mailbox->channels, &at));)
        if (!ftr_channel_is_sure(channel))
            return false;
    return true;
}

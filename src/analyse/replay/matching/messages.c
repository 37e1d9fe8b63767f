#include "analyse/replay/matching/messages.h"

#include "analyse/replay/matching/reconcile.h"
#include "analyse/replay/state/comms.h"
#include "analyse/replay/state/ops.h"
#include "analyse/replay/state/tasks.h"

enum {
    MAX_DEFERRED = 4096
};

void ftr_message_pair(struct op *send, struct op *receive)
{
    struct channel *channel = send->channel;
    bool unsure = !ftr_channel_is_sure(channel) || send->public.unsure || receive->public.unsure ||
                  send->spans_gap || receive->spans_gap || channel->mailbox->owner->in_gap ||
                  send->public.task->threaded || receive->public.task->threaded ||
                  send->public.comm->allows_overtaking;
    ftr_message_unqueue(send);
    ftr_message_unqueue(receive);
    ftr_tally_add(&channel->received, send->match_tag, 1);
    receive->channel = channel;
    send->public.counterpart = &receive->public;
    receive->public.counterpart = &send->public;
    send->public.unsure = receive->public.unsure = unsure;
    ftr_op_wake(send);
    ftr_op_wake(receive);
    if (receive->public.done) {
        if (receive->public.finish.function)
            FTR_NOTIFY(channel->mailbox->comm->replay, matched, &send->public, &receive->public);
        ftr_message_settle(receive);
    }
}

static struct op *first_accepting(const struct op_queue *receives, int64_t match_tag,
                                  uint64_t before)
{
    struct op *receive;
    TAILQ_FOREACH (receive, receives, link) {
        if (receive->serial >= before)
            break;
        if (ftr_receive_accepts(receive, match_tag))
            return receive;
    }
    return NULL;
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
static struct op *pair_tag(struct channel *channel, int64_t match_tag)
{
    for (;;) {
        struct op *receive = first_accepting(&channel->receives, match_tag, UINT64_MAX);
        if (!receive || receive->match_tag == FTR_ANY)
            return receive;
        if (receive->public.cancelling && !receive->public.finish.function)
            return receive; /* as with a wildcard, its status will tell */
        if (!receive->took_message)
            return NULL;
        struct op *wildcard =
            first_accepting(&channel->mailbox->wildcards, match_tag, receive->serial);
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
static void mark_took_message(struct op *receive)
{
    receive->took_message = true;
    for (struct op *earlier = receive; (earlier = TAILQ_PREV(earlier, op_queue, link));) {
        if (earlier->match_tag != receive->match_tag)
            continue;
        if (earlier->took_message)
            break;
        earlier->took_message = true;
    }
}

void ftr_channel_advance(struct channel *channel)
{
    struct op *receive = TAILQ_FIRST(&channel->receives), *last_kept = NULL;
    channel->mailbox->comm->references++;
    while (receive) {
        /* Pairing removes the earliest receives of one tag, so `last_kept` stays queued. */
        uint64_t serial = receive->serial;
        if (receive->took_message &&
            first_accepting(&channel->receives, receive->match_tag, serial + 1) == receive &&
            pair_tag(channel, receive->match_tag))
            stall(channel);
        receive = last_kept ? TAILQ_NEXT(last_kept, link) : TAILQ_FIRST(&channel->receives);
        if (receive && receive->serial == serial) {
            last_kept = receive;
            if (receive->took_message)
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
    if (!receive->queued || !channel || receive->match_tag == FTR_ANY)
        return;
    mark_took_message(receive);
    struct op *wildcard = pair_tag(channel, receive->match_tag);
    if (wildcard && receive->queued) {
        stall(channel);
        receive->skips_wait = true;
        if (++channel->mailbox->deferred > MAX_DEFERRED) {
            channel->mailbox->unsure = true;
            ftr_message_lose(wildcard);
            ftr_mailbox_advance(channel->mailbox);
        }
    } else if (receive->queued &&
               (ftr_lacks_messages(channel->sender) || channel->sender->public.exhausted)) {
        channel->had_gap |= channel->sender && channel->sender->in_gap;
        ftr_receive_of_lost(receive);
    }
}

void ftr_receive_resolve(struct op *receive, int from, int tag)
{
    struct ftr_op *public = &receive->public;
    bool was_queued = receive->queued;
    ftr_message_unqueue(receive);
    ftr_op_set_peer(public, from);
    receive->match_tag = public->tag = tag;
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
    mark_took_message(receive);
    ftr_mailbox_advance(channel->mailbox);
}

static void post_send(struct op *send, bool counted)
{
    struct ftr_op *public = &send->public;
    struct channel *channel = ftr_channel(COMM(public->comm), public->member, public->peer_member);
    send->channel = channel;
    if (counted)
        ftr_tally_add(&channel->sent, send->match_tag, 1);
    if (ftr_lacks_messages(channel->sender) || ftr_lacks_messages(channel->mailbox->owner)) {
        public->lost = channel->had_gap = true;
        return;
    }
    TAILQ_INSERT_TAIL(&channel->sends, send, link);
    ftr_tally_add(&channel->queued, send->match_tag, 1);
    send->queued = true;
    if (FTR_UNLIKELY(channel->had_gap) && counted)
        ftr_channel_reconcile(channel);
    pair_tag(channel, send->match_tag);
}

static void release_sender(const struct channel *channel)
{
    struct task *sender = channel->sender;
    if (sender && sender->blocked_on && sender->blocked_on->channel == channel &&
        sender->blocked_on->public.kind == FTR_OP_SEND && !ftr_send_must_wait(sender->blocked_on)) {
        sender->blocked_on->skips_wait = true;
        ftr_task_wake(sender);
    }
}

static void post_receive(struct op *receive)
{
    struct ftr_op *public = &receive->public;
    struct mailbox *mailbox = ftr_mailbox(COMM(public->comm), public->member);
    if (ftr_lacks_messages(mailbox->owner)) {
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

void ftr_send_notify_of_receive(struct op *send)
{
    if (!ftr_send_may_wait(&send->public))
        return;
    /* A receive that was replayed first is paired already, but `matched` waits for its turn. */
    const struct op *receive =
        send->queued ? first_accepting(&send->channel->receives, send->match_tag, UINT64_MAX)
                     : OP(send->public.counterpart);
    if (receive && !receive->public.done)
        FTR_NOTIFY(TASK(send->public.task)->replay, found_receive, &send->public, &receive->public);
}

bool ftr_send_must_wait(struct op *send)
{
    const struct ftr_op *public = &send->public;
    if (!send->queued || public->cancelled || public->mode > FTR_SEND_SYNCHRONOUS ||
        send->match_tag >= FTR_PARTITIONED_TAGS || public->task->threaded)
        return false;
    const struct channel *channel = send->channel;
    const struct task *receiver = channel->mailbox->owner;
    return !channel->had_gap && !channel->mailbox->had_wildcard && !ftr_lacks_messages(receiver) &&
           !receiver->public.exhausted && !receiver->public.threaded &&
           !first_accepting(&channel->receives, send->match_tag, UINT64_MAX) &&
           !ftr_intmap_get(&TASK(public->task)->buffered_sites, public->start.site);
}

/* No checkpoint counts the messages of a communicator that was freed in a gap. If it was also made
 * in the gap, the trace does not even show that the task was a member. */
static bool shows_messages(const struct member *state)
{
    const struct task *task = state->task;
    return !ftr_lacks_messages(task) &&
           (state->has_handle ? !state->uncounted : !task->has_unknown_comm && !task->gaps);
}

bool ftr_messages_are_known(const struct ftr_comm *comm, int from, int to)
{
    const struct member *members = COMM(comm)->members;
    const struct mailbox *mailbox = members[to].mailbox;
    if (!shows_messages(&members[to]) || (from != FTR_ANY && !shows_messages(&members[from])))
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

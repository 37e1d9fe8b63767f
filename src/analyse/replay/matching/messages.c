#include "analyse/replay/matching/messages.h"

#include "analyse/replay/matching/held.h"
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

/* Returns the obstacle. */
static struct op *hold_tag(struct channel *channel, int64_t match_tag, struct op *obstacle)
{
    struct op *receive = ftr_queue_first(&channel->receives, match_tag);
    if (receive && receive->took_message)
        ftr_receive_hold(receive, obstacle);
    return obstacle;
}

/* Pairs what can be paired with this tag. Returns the unresolved wildcard in the way, if any. */
static struct op *pair_tag(struct channel *channel, int64_t match_tag)
{
    for (;;) {
        struct op *receive = ftr_queue_first_accepting(&channel->receives, match_tag);
        if (!receive)
            return NULL;
        /* As with a wildcard, the status will tell what a receive that is being cancelled took. */
        if (receive->match_tag == FTR_ANY ||
            (receive->public.cancelling && !receive->public.finish.function))
            return hold_tag(channel, match_tag, receive);
        if (!receive->took_message)
            return NULL;
        struct op *wildcard = ftr_queue_first_accepting(&channel->mailbox->wildcards, match_tag);
        if (wildcard && wildcard->serial < receive->serial)
            return hold_tag(channel, match_tag, wildcard);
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
    struct op_queue *queue = &receive->channel->receives;
    do
        receive->took_message = true;
    while (receive != TAILQ_FIRST(&queue->list) && (receive = ftr_queue_previous(queue, receive)) &&
           !receive->took_message);
}

void ftr_channel_advance(struct channel *channel)
{
    /* Pairing changes the queue, so the tags are noted first. */
    int64_t *tags = NULL;
    size_t count = 0, capacity = 0;
    struct op *receive;
    TAILQ_FOREACH (receive, &channel->receives.list, link) {
        if (receive->took_message) {
            FTR_RESERVE(tags, capacity, count + 1);
            tags[count++] = receive->match_tag;
        }
    }
    for (size_t index = 0; index < count; index++)
        pair_tag(channel, tags[index]);
    free(tags);
}

void ftr_mailbox_advance(struct mailbox *mailbox)
{
    for (struct op *receive; mailbox->held.root && (receive = ftr_held_take_free(mailbox));)
        pair_tag(receive->channel, receive->match_tag);
    if (!mailbox->held.root)
        mailbox->deferred = 0;
}

/* A wildcard that stays for ever must not make the memory grow with the calls behind it. A program
 * that posts many wildcards may complete them in any order. */
static bool defers_too_many(const struct mailbox *mailbox)
{
    return mailbox->deferred > MAX_DEFERRED && mailbox->deferred > mailbox->most_unresolved;
}

void ftr_receive_claim(struct op *receive)
{
    struct channel *channel = receive->channel;
    if (!receive->queued || !channel || receive->match_tag == FTR_ANY)
        return;
    mark_took_message(receive);
    struct op *wildcard = pair_tag(channel, receive->match_tag);
    if (wildcard && receive->queued) {
        receive->skips_wait = true;
        channel->mailbox->deferred++;
        if (defers_too_many(channel->mailbox)) {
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
    receive->channel = channel;
    ftr_queue_insert(&channel->receives, receive);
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
    send->serial = ++channel->mailbox->posted;
    ftr_queue_append(&channel->sends, send);
    ftr_tally_add(&channel->queued, send->match_tag, 1);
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
    if ((public->peer_member == FTR_ANY || receive->match_tag == FTR_ANY) &&
        ++mailbox->unresolved > mailbox->most_unresolved)
        mailbox->most_unresolved = mailbox->unresolved;
    if (public->peer_member != FTR_ANY) {
        receive->channel = ftr_channel(mailbox->comm, public->peer_member, public->member);
        ftr_queue_append(&receive->channel->receives, receive);
        release_sender(receive->channel);
        return;
    }
    ftr_queue_append(&mailbox->wildcards, receive);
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
        send->queued ? ftr_queue_first_accepting(&send->channel->receives, send->match_tag)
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
    struct channel *channel = send->channel;
    const struct task *receiver = channel->mailbox->owner;
    return !channel->had_gap && !channel->mailbox->had_wildcard && !ftr_lacks_messages(receiver) &&
           !receiver->public.exhausted && !receiver->public.threaded &&
           !ftr_queue_first_accepting(&channel->receives, send->match_tag) &&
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

#include "analyse/replay/matching/reconcile.h"

#include "analyse/replay/state/ops.h"
#include "base/hash.h"

enum {
    TAGS_TRIED = 1 << 16,
    SENDS_TRIED = 64,
};

/* The messages that are under way, but not in the queue. The count is negative for a surplus. */
static struct tally missing_from(const struct channel *channel)
{
    return (struct tally){channel->sent.count - channel->received.count - channel->queued.count,
                          channel->sent.tags - channel->received.tags - channel->queued.tags};
}

bool ftr_channel_is_sure(const struct channel *channel)
{
    if (channel->unsure || channel->mailbox->unsure)
        return false;
    struct tally missing = missing_from(channel);
    return !channel->had_gap || (!missing.count && !missing.tags);
}

void ftr_channel_doubt_order(struct channel *channel)
{
    struct op *send;
    TAILQ_FOREACH (send, &channel->sends.list, link)
        send->spans_gap = true;
}

static uint64_t hash_of(const struct op *op)
{
    return ftr_mix((uint64_t)op->match_tag, 0);
}

/* The tag with this hash, or -1. */
static int tag_hashing_to(const struct channel *channel, uint64_t hash)
{
    static const char places[TAGS_TRIED];
    struct ftr_intmap *tags = &channel->mailbox->comm->replay->tags;
    if (!tags->count)
        for (uint64_t tag = 0; tag < TAGS_TRIED; tag++)
            ftr_intmap_put(tags, ftr_mix(tag, 0), (void *)&places[tag]);
    const char *place = ftr_intmap_get(tags, hash);
    return place ? (int)(place - places) : -1;
}

/* A queued send that was really received in the gap: without it, at most one message is missing. */
static struct op *stale_send(const struct channel *channel, struct tally missing)
{
    int tried = 0;
    struct op *send;
    TAILQ_FOREACH (send, &channel->sends.list, link) {
        uint64_t rest = missing.tags + hash_of(send);
        if (tried++ == SENDS_TRIED)
            return NULL;
        if (missing.count ? !rest : tag_hashing_to(channel, rest) >= 0)
            break;
    }
    return send;
}

static void add_unseen_send(struct channel *channel, int tag)
{
    struct ftr_comm_view view = ftr_view_from(&channel->mailbox->comm->public, channel->from);
    struct op *send = ftr_op_make(channel->sender, FTR_OP_SEND, &view, NULL, 0);
    ftr_op_set_envelope(send, channel->mailbox->member, tag);
    send->channel = channel;
    send->public.done = send->live = true;
    send->serial = -++channel->mailbox->posted; /* before all others */
    ftr_queue_insert(&channel->sends, send);
    ftr_tally_add(&channel->queued, tag, 1);
    ftr_channel_doubt_order(channel);
}

void ftr_channel_reconcile(struct channel *channel)
{
    struct tally missing = missing_from(channel);
    while ((int64_t)missing.count < 0 && !TAILQ_EMPTY(&channel->sends.list)) {
        struct op *stale = (int64_t)missing.count == -1 ? stale_send(channel, missing) : NULL;
        ftr_message_lose(stale ? stale : TAILQ_FIRST(&channel->sends.list));
        missing = missing_from(channel);
    }
    struct op *stale = !missing.count && missing.tags ? stale_send(channel, missing) : NULL;
    if (stale) {
        ftr_message_lose(stale);
        missing = missing_from(channel);
    }
    int tag = missing.count == 1 && channel->sender ? tag_hashing_to(channel, missing.tags) : -1;
    if (tag >= 0)
        add_unseen_send(channel, tag);
}

bool ftr_channel_took_lost(struct channel *channel, struct op *receive)
{
    ftr_channel_reconcile(channel);
    struct tally missing = missing_from(channel);
    if (!missing.count && !missing.tags)
        return false;
    /* A send from before the sender's gap cannot be overtaken by one in it. */
    const struct op *send = ftr_channel_first_send(channel, receive);
    if (send && send->spans_gap && !receive->public.task->has_gap)
        return false;
    /* Unless the sums name it, messages are taken to have been received in the order of sending. */
    return (missing.count == 1 && missing.tags == hash_of(receive)) ||
           channel->received.count < channel->resumed_at;
}

void ftr_receive_of_lost(struct op *receive)
{
    ftr_tally_add(&receive->channel->received, receive->match_tag, 1);
    ftr_message_lose(receive);
}

void ftr_channel_close_gap(struct channel *channel)
{
    for (struct op *receive = TAILQ_FIRST(&channel->receives.list), *next; receive;
         receive = next) {
        next = TAILQ_NEXT(receive, link);
        if (receive->took_message && !receive->public.freed &&
            !ftr_channel_first_send(channel, receive))
            ftr_receive_of_lost(receive);
    }
    ftr_channel_reconcile(channel);
}

/* The queues in which sends and receives wait to be paired. */
#pragma once

#include "analyse/replay/matching/queue.h"

struct mailbox *ftr_mailbox_make(struct comm *comm, int member);

/* Both make what is missing. Members are given by their index in the communicator. */
FTR_INLINE struct mailbox *ftr_mailbox(struct comm *comm, int member)
{
    struct mailbox *mailbox = comm->members[member].mailbox;
    return FTR_LIKELY(mailbox) ? mailbox : ftr_mailbox_make(comm, member);
}

struct channel *ftr_channel(struct comm *comm, int from, int to);

/* `sign` is 1 or -1. Partitioned messages are not counted. */
void ftr_tally_add(struct tally *tally, int64_t match_tag, int sign);

void ftr_message_unqueue(struct op *op); /* if it is queued */
/* If both ends are done, notifies the observers and frees them. */
void ftr_message_settle(struct op *op);
/* Gives up finding the other end, which is in no trace. The operation may be freed. */
void ftr_message_lose(struct op *op);

struct op *ftr_channel_search(struct channel *channel, const struct op *receive);

/* The queued send that this receive would take, or NULL. */
FTR_INLINE struct op *ftr_channel_first_send(struct channel *channel, const struct op *receive)
{
    struct op *first = TAILQ_FIRST(&channel->sends.list);
    bool is_plain = !first || (first->match_tag == receive->match_tag &&
                               !receive->public.comm->allows_overtaking);
    return FTR_LIKELY(is_plain) ? first : ftr_channel_search(channel, receive);
}

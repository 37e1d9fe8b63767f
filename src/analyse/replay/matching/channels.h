/* The queues in which sends and receives wait to be paired. */
#pragma once

#include "analyse/replay/state/state.h"

/* Both make what is missing. Members are given by their index in the communicator. */
struct mailbox *ftr_mailbox(struct comm *comm, int member);
struct channel *ftr_channel(struct comm *comm, int from, int to);

/* `sign` is 1 or -1. Partitioned messages are not counted. */
void ftr_tally_add(struct tally *tally, int64_t match_tag, int sign);

void ftr_message_unqueue(struct op *op); /* if it is queued */
/* If both ends are done, notifies the observers and frees them. */
void ftr_message_settle(struct op *op);
/* Gives up finding the other end, which is in no trace. The operation may be freed. */
void ftr_message_lose(struct op *op);

/* The queued send that this receive would take, or NULL. */
struct op *ftr_channel_first_send(const struct channel *channel, const struct op *receive);

FTR_INLINE bool ftr_receive_accepts(const struct op *receive, int64_t match_tag)
{
    return receive->match_tag == match_tag ||
           (receive->match_tag == FTR_ANY && match_tag < FTR_PARTITIONED_TAGS);
}

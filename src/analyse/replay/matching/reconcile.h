/* Brings a channel back in step after a gap. Checkpoints give how many messages were sent and
 * received, and the sums of their hashed tags. The queue of sends is right when it makes up the
 * difference in both; where one message is missing from it, the sums name that one's tag. */
#pragma once

#include "analyse/replay/matching/channels.h"

/* Drops the queued sends that were received in the gap, and adds one that was sent in it. */
void ftr_channel_reconcile(struct channel *channel);
void ftr_channel_close_gap(struct channel *channel); /* once no more sends can come */
bool ftr_channel_is_sure(const struct channel *channel);
/* Counts and sums do not tell which of several sends with one tag are still under way. */
void ftr_channel_doubt_order(struct channel *channel);

/* The first asks whether the receive took a message that is not in the queue, and the second
 * records that it did. */
bool ftr_channel_took_lost(struct channel *channel, struct op *receive);
void ftr_receive_of_lost(struct op *receive);

/* Pairs sends with receives. A receive is paired only once it is known to have taken a message: it
 * has completed, or a later one with the same source and tag has. By then its wildcards are
 * resolved and it can no longer be cancelled, so no pair is ever undone. */
#pragma once

#include "analyse/replay/matching/channels.h"

/* Queues a send or a receive. `counted` is false if a checkpoint has counted the send already. */
void ftr_message_post(struct op *op, bool counted);
void ftr_message_pair(struct op *send, struct op *receive);

/* A status has given the source and the tag of a receive with a wildcard. */
void ftr_receive_resolve(struct op *receive, int from, int tag);
/* The receive has taken a message. Pairs it now, if the send has been replayed. */
void ftr_receive_claim(struct op *receive);

/* Both pair what can be paired, after something that was in the way has gone. */
void ftr_channel_advance(struct channel *channel);
void ftr_mailbox_advance(struct mailbox *mailbox);

/* Whether the send would still be waiting for its receive if MPI never buffered. Where a receive
 * from any source could have taken it, the answer is no. */
bool ftr_send_must_wait(struct op *send);
/* Calls the observers' `found_receive`, if the send may have waited for a posted receive. */
void ftr_send_notify_of_receive(struct op *send);

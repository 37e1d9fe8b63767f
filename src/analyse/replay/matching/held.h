/* Receives that have taken a message, but cannot be paired while an earlier receive may have taken
 * that one. Each is filed under the kind of receive that is in its way, so that the end of a
 * wildcard touches only those that it sets free. */
#pragma once

#include "analyse/replay/state/state.h"

/* `obstacle` is an earlier receive with a wildcard, or `receive` itself if it may be cancelled. */
void ftr_receive_hold(struct op *receive, const struct op *obstacle);

/* Call this before a receive leaves its queue, if its mailbox holds any. */
void ftr_held_see_departure(struct op_queue *queue, struct op *receive);

/* Forgets and returns the earliest receive whose obstacle has gone, or NULL. */
struct op *ftr_held_take_free(struct mailbox *mailbox);

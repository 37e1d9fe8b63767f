/* For a replay whose readers were resumed at a checkpoint. Whoever cannot decide something without
 * a task's earlier calls asks for its past, and the replay is then made again from further back. In
 * any other replay, asking does nothing. */
#pragma once

#include "analyse/replay/replay.h"

void ftr_want_past(const struct ftr_task *task);         /* which may be NULL */
void ftr_want_past_of_comm(const struct ftr_comm *comm); /* of all members */
void ftr_want_past_of_message(const struct ftr_op *op);  /* of both ends, or all that may be */

/* True if messages from the line that made the operation may have gone unseen or unpaired. */
FTR_INLINE bool ftr_line_has_past(const struct ftr_op *op)
{
    return op->made_at <= op->task->old_sites;
}

/* True if its checkpoint did not fall between two calls of its only communicating thread. */
bool ftr_task_resumed_badly(const struct ftr_task *task);

/* For `ended`: visits the ends of each channel that holds messages whose sends were not seen. */
void ftr_replay_each_unseen(struct ftr_replay *replay,
                            void (*visit)(void *context, const struct ftr_task *sender,
                                          const struct ftr_task *receiver),
                            void *context);

/* For the scheduler: an event that a resumed reader gives before its first call. */
void ftr_past_see_event(struct ftr_task *task, const struct ftr_item *event);

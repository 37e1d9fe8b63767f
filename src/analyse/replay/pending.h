/* Questions about a replay's state, for observers. */
#pragma once

#include "analyse/replay/replay.h"
#include "analyse/roles/shape.h"

const struct ftr_shape *ftr_shape_learn(struct ftr_task *task, const struct ftr_function *function);

/* Inline, because most checks ask it of every call. */
FTR_INLINE const struct ftr_shape *ftr_shape_of(struct ftr_task *task,
                                                const struct ftr_function *function)
{
    size_t number = function->number;
    if (FTR_LIKELY(number < task->shape_capacity && task->shapes[number]))
        return task->shapes[number];
    return ftr_shape_learn(task, function);
}

/* A task's handle of a communicator, a window or a file. */
struct ftr_comm_view {
    const struct ftr_comm *comm;
    int member;                 /* the task's own index */
    int first_peer, peer_count; /* the members that ranks in arguments count through */
};

struct ftr_comm_view ftr_view_from(const struct ftr_comm *comm, int member);

/* The object on which the call acts; NULL if it has none, or nothing is known of it. */
const struct ftr_comm_view *ftr_view_of(struct ftr_task *task, const struct ftr_shape *shape,
                                        const struct ftr_item *call);
const struct ftr_comm_view *ftr_view_of_handle(struct ftr_task *task, struct ftr_value name);
const struct ftr_datatype *ftr_datatype_of(struct ftr_task *task, uint64_t name); /* or NULL */

/* Adds up to `limit` ranks from the `members` of a `handle` event; returns how many. */
int ftr_members_read(struct ftr_value runs, int *ranks, int limit);

/* The active operations of a request: none, one, or the two of a nonblocking exchange. */
size_t ftr_request_ops(struct ftr_task *task, uint64_t request, struct ftr_op *ops[2]);

/* Calls `visit` with the name of each request that a wait, test or start names. */
void ftr_requests_each(const struct ftr_shape *shape, const struct ftr_item *call,
                       void (*visit)(void *context, uint64_t request), void *context);

/* Calls `visit` with each request that a wait or test was given, and the `id` of the call that
 * posted it or 0. For a long array, ask only about its latest calls. False if the trace does not
 * tell. */
bool ftr_awaited_each(struct ftr_task *task, const struct ftr_item *call,
                      void (*visit)(void *context, uint64_t request, uint64_t posted_by),
                      void *context);

/* True if the member's trace shows all that it did up to now, and it has not joined. */
bool ftr_collective_lacks(const struct ftr_collective *collective, int member);

/* True if no MPI could complete this part in a collective before that member has joined. */
bool ftr_collective_needs(const struct ftr_op *op, int member);

/* True if its latest calls may be missing: by a filter, or a gap that no checkpoint has closed. */
bool ftr_task_is_partial(const struct ftr_task *task);

/* True if the trace would show any message between the two members, sent or received. With `from`
 * FTR_ANY this leaves it to the caller to see that every sender is traced. */
bool ftr_messages_are_known(const struct ftr_comm *comm, int from, int to);

/* For `ended`: visits each operation that is not done, or whose message or collective is not. By
 * then posted receives have been paired with the messages that they would take. */
void ftr_replay_each_pending(struct ftr_replay *replay,
                             void (*visit)(void *context, struct ftr_op *op), void *context);

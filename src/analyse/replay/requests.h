/* Requests: what starts, completes and frees them. A request is known by the name of its handle. */
#pragma once

#include "analyse/replay/state/state.h"

/* An MPI_Status. What it lacks is FTR_ABSENT. */
struct status {
    uint64_t source, tag, bytes, error, cancelled;
};

struct status ftr_status_read(struct ftr_value value);
/* Takes the size from the status, and resolves the receive's wildcards. */
void ftr_receive_learn(struct op *receive, const struct status *status);
/* Adds the operation to those that the task's current call completes. `status` may be NULL. */
void ftr_finish_later(struct task *task, struct op *op, const struct status *status);

void ftr_request_add(struct task *task, uint64_t name, struct op *op);
/* Keeps the operation that each start of a persistent request copies. */
void ftr_request_prepare(struct task *task, uint64_t name, struct op *op);
void ftr_request_cancel(struct task *task, uint64_t name);
void ftr_request_free(struct task *task, uint64_t name);
/* Replays a start, a wait or a test. */
void ftr_requests_act(struct task *task, const struct ftr_shape *shape,
                      const struct ftr_item *call);

/* Both complete operations whose end the trace will not show: those of one request that has been
 * taken from the task's map, or those of an array of names. */
void ftr_request_abandon(void *first_op);
void ftr_requests_give_up(struct task *task, struct ftr_value names);

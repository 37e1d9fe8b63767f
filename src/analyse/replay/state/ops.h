/* The pool of operations. */
#pragma once

#include "analyse/replay/state/state.h"

#define FTR_NO_PAYLOAD ((struct ftr_payload){FTR_ABSENT, -1, -1, NULL})

/* An operation with no peer and no data, which has not started. `view` and `maker` may be NULL. */
struct op *ftr_op_make(struct task *task, enum ftr_op_kind kind, const struct ftr_comm_view *view,
                       const struct ftr_function *maker, uint32_t made_at);
struct op *ftr_op_copy(const struct op *prepared); /* for one start of a persistent request */
void ftr_op_free(struct op *op);
void ftr_ops_free_all(struct ftr_replay *replay);

void ftr_op_set_peer(struct ftr_op *op, int member);
/* The peer and the tag with which a send or a receive is posted. Either may be FTR_ANY. */
void ftr_op_set_envelope(struct op *op, int member, int tag);

/* True if it was cancelled and then freed, so that nobody learns whether it took place. */
FTR_INLINE bool ftr_was_given_up(const struct ftr_op *op)
{
    return op->cancelling && op->freed;
}

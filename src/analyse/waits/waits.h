/* Who waits for whom when the run ends. Node N of the graph is task N. */
#pragma once

#include "analyse/waits/deliveries.h"
#include "analyse/waits/epochs.h"
#include "analyse/waits/graph.h"
#include "analyse/waits/stall.h"

/* One thing that a waiting call needs. */
struct ftr_want {
    const struct ftr_item *call;
    const struct ftr_op *op; /* NULL if it is no message or collective; a probe has a made-up one */
    const char *aim;         /* NULL, or a phrase for what it needs of the rank `peer` */
    int peer;
    size_t node; /* it is met once this is free */
    bool met;    /* the other side has done its part */
    bool probe;
    bool for_lock; /* on the window of `peer`, or of all if that is negative */
};

struct ftr_op_list {
    struct ftr_op **ops;
    size_t count, capacity;
};

struct ftr_waiter {
    struct ftr_task *task;
    struct ftr_stall stall;
    struct ftr_epochs epochs;
    struct ftr_deliveries deliveries;

    struct ftr_want *wants; /* at least one if it waits */
    size_t want_count, want_capacity;
    size_t gathering;      /* the node of those who are missing from its collective, or 0 */
    bool blocked_for_good; /* whatever other threads and polling loops go on to do */
    /* What is unmatched: sends to it, sends from it, and its receives. */
    struct ftr_op_list inbox, outbox, posted;
};

struct ftr_waits {
    struct ftr_diagnosis *diagnosis;
    struct ftr_waiter *waiters; /* by task */
    size_t count;
    struct ftr_graph graph;
    size_t unknown;         /* a free node that stands for whatever the traces do not show */
    struct ftr_intmap hubs; /* nodes that many wait for alike */
    bool locks_listed;
};

/* Judges every task's stall and builds the graph. For a check's `conclude`. */
void ftr_waits_build(struct ftr_waits *waits);
void ftr_waits_free(struct ftr_waits *waits);

/* The call that blocks the task, if it has long been in one with any of these roles. */
const struct ftr_item *ftr_blocked_in(const struct ftr_waits *waits, struct ftr_task *task,
                                      uint64_t roles);

FTR_INLINE bool ftr_is_waiting(const struct ftr_waiter *waiter)
{
    return waiter->stall.stance == FTR_WAITS;
}

/* True if it waits in MPI_Finalize, or is past it. */
FTR_INLINE bool ftr_is_finalizing(const struct ftr_waits *waits, const struct ftr_task *task)
{
    const struct ftr_waiter *waiter = &waits->waiters[task->index];
    return waiter->stall.stance == FTR_GONE ||
           ftr_blocked_in(waits, waiter->task, FTR_ROLE(finalize));
}

/* How long it has had its stance. */
FTR_INLINE int64_t ftr_waited(const struct ftr_waits *waits, const struct ftr_waiter *waiter)
{
    return ftr_since(ftr_outcome_of(waits->diagnosis, waiter->task)->t, waiter->stall.since);
}

FTR_INLINE bool ftr_wants_message(const struct ftr_want *want)
{
    return want->op && !want->met &&
           (want->op->kind == FTR_OP_SEND || want->op->kind == FTR_OP_RECEIVE);
}

/* Who waits for whom when the run ends. docs/hangs.md explains the graph, and build.h builds it.
 * Node N is task N. The nodes after `unknown` stand for calls, requests and sets of ranks. */
#pragma once

#include "analyse/waits/deliveries.h"
#include "analyse/waits/epochs.h"
#include "analyse/waits/graph.h"
#include "analyse/waits/stall.h"

/* One thing that must happen before a waiting call can return. */
struct ftr_condition {
    const struct ftr_item *call;
    const struct ftr_op *op; /* NULL if it is no message or collective; a probe has a made-up one */
    const char *peer_duty;   /* NULL, or what rank `peer` has yet to do: "to expose its window" */
    int peer;
    size_t node;   /* it is met once this is free */
    bool met;      /* the other side has done its part */
    bool probe;    /* `op` is made up, and belongs to the condition */
    bool for_lock; /* on the window of `peer`, or of all if that is negative */
};

struct ftr_op_list {
    struct ftr_op **ops;
    size_t count, capacity;
};

/* One task, whether it waits or not. */
struct ftr_waiter {
    struct ftr_task *task;
    struct ftr_stall stall;
    struct ftr_epochs epochs;
    struct ftr_deliveries deliveries;

    struct ftr_condition *conditions; /* at least one if it waits */
    size_t condition_count, condition_capacity;
    size_t absentees;      /* the node of the ranks that have not joined its collective, or 0 */
    bool blocked_for_good; /* whatever other threads and polling loops go on to do */
    struct ftr_op_list incoming, outgoing; /* the unmatched sends to it, and from it */
    struct ftr_op_list posted;             /* its unmatched receives */
    struct ftr_op_list blocking;           /* the operations of the blocking calls that it is in */
};

struct ftr_waits {
    struct ftr_diagnosis *diagnosis;
    struct ftr_waiter *waiters; /* by task */
    size_t count;
    struct ftr_graph graph;
    size_t unknown; /* a free node that stands for whatever the traces do not show */
    struct ftr_intmap shared_nodes; /* see ftr_shared_node() */
    struct ftr_intmap unjoined;     /* by communicator: its first collective that a member lacks */
    bool locks_listed;              /* the nodes for the holders of locks have their edges */
};

#define FTR_EACH_WAITER(waiter, waits)                                                             \
    for (struct ftr_waiter *waiter = (waits)->waiters;                                             \
         (waiter) < (waits)->waiters + (waits)->count; (waiter)++)

#define FTR_EACH_CONDITION(condition, waiter)                                                      \
    for (const struct ftr_condition *condition = (waiter)->conditions;                             \
         (condition) && (condition) < (waiter)->conditions + (waiter)->condition_count;            \
         (condition)++)

/* A set of ranks that many wait for. Those who wait need all of its ranks, or, from FTR_ANY_SENDER
 * on, any one of them. */
enum ftr_shared_kind {
    FTR_ALL_ABSENT,
    FTR_ALL_ABSENT_OF_GROUP,
    FTR_ALL_NOT_FINALIZING,
    FTR_ANY_SENDER,
    FTR_ANY_ABSENT,
    FTR_ANY_OUTSIDE_MPI,
    FTR_ANY_LOCK_HOLDER,
    FTR_ANY_EXCLUSIVE_HOLDER,
};

/* Finds or adds the node with this kind and keys. True if it is new, and so has no edges. */
bool ftr_shared_node(struct ftr_waits *waits, enum ftr_shared_kind kind, uint64_t first,
                     uint64_t second, size_t *node);
/* The task's node, or `unknown` for NULL. */
size_t ftr_node_of(const struct ftr_waits *waits, const struct ftr_task *task);
/* The task with this rank in the waiter's world, or NULL. */
struct ftr_task *ftr_task_in_world(const struct ftr_waits *waits, const struct ftr_waiter *waiter,
                                   int rank);

/* True if the task has long been outside MPI, where it moves no data for others. It may be NULL. */
bool ftr_gives_no_progress(const struct ftr_waits *waits, const struct ftr_task *task);
/* Sets the condition to met. Returns the node of the peer if that gives no progress, and else a
 * free node. The peer may be NULL. */
size_t ftr_await_progress(struct ftr_waits *waits, struct ftr_condition *condition,
                          const struct ftr_task *peer);
/* The node of the members that give no progress. */
size_t ftr_members_outside_mpi(struct ftr_waits *waits, const struct ftr_comm *comm);

/* Reduces the graph. A task whose doubt is stronger than `ignored` is assumed to be free. */
void ftr_waits_reduce(struct ftr_waits *waits, enum ftr_doubt ignored);

/* The condition that best explains why the task waits, in the graph as it was last reduced. */
const struct ftr_condition *ftr_main_condition(const struct ftr_waits *waits,
                                               const struct ftr_waiter *waiter);

FTR_INLINE struct ftr_waiter *ftr_waiter_of(const struct ftr_waits *waits,
                                            const struct ftr_task *task)
{
    return &waits->waiters[task->index];
}

/* The call that blocks the task, if it has long been in one with any of these roles. */
const struct ftr_item *ftr_blocked_in(const struct ftr_waits *waits, struct ftr_task *task,
                                      uint64_t roles);

FTR_INLINE bool ftr_is_waiting(const struct ftr_waiter *waiter)
{
    return waiter->stall.state == FTR_WAITS;
}

/* True if it waits in MPI_Finalize, or is past it. */
FTR_INLINE bool ftr_is_finalizing(const struct ftr_waits *waits, const struct ftr_task *task)
{
    const struct ftr_waiter *waiter = ftr_waiter_of(waits, task);
    return waiter->stall.state == FTR_FINALIZED ||
           ftr_blocked_in(waits, waiter->task, FTR_ROLE(finalize));
}

/* How long it has been in its state. */
FTR_INLINE int64_t ftr_waited(const struct ftr_waits *waits, const struct ftr_waiter *waiter)
{
    return ftr_since(ftr_outcome_of(waits->diagnosis, waiter->task)->t, waiter->stall.since);
}

FTR_INLINE bool ftr_lacks_message(const struct ftr_condition *condition)
{
    return condition->op && !condition->met &&
           (condition->op->kind == FTR_OP_SEND || condition->op->kind == FTR_OP_RECEIVE);
}

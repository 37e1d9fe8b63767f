/* Happens-before, as an observer of a replay. A check makes a mark where something ends and takes a
 * moment where something begins; ftr_clock_knows() then tells whether the one came before the other
 * in every possible run. Where the trace does not show what a task has learned, it counts as
 * knowing all that was past by then. docs/analysis.md lists the rules. */
#pragma once

#include "analyse/order/clock.h"
#include "analyse/replay/replay.h"

/* What a task knew at one time. Its owner releases `clock`. */
struct ftr_moment {
    const struct ftr_task *task;
    struct ftr_clock clock;
    int64_t time;       /* on the wall clock */
    int64_t horizon;    /* the latest time of another task that may in truth be earlier */
    int64_t heard;      /* when the task last learned anything through MPI */
    uint64_t exchanges; /* how many receives and collectives it had completed */
};

/* Observes the replay; call it before adding the observers that ask. */
struct ftr_order *ftr_order_new(struct ftr_replay *replay);
void ftr_order_free(struct ftr_order *order);

/* Both are for the task's current item, and take a time on its own scale. What the task starts
 * from now on knows the mark. */
struct ftr_mark ftr_order_mark(struct ftr_order *order, const struct ftr_task *task, int64_t t);
struct ftr_moment ftr_order_now(const struct ftr_order *order, const struct ftr_task *task,
                                int64_t t);

/* The moment at which a send started, until its message is settled. It has no `exchanges`. */
struct ftr_moment ftr_order_start_of(const struct ftr_order *order, const struct ftr_op *send);

/* Once the replay has ended: true if the trace shows every call of every rank, in one order. Only
 * then does a lack of order prove anything. */
bool ftr_order_is_whole(const struct ftr_order *order);

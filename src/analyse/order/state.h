/* The data of an order, for this folder alone. */
#pragma once

#include "analyse/order/order.h"
#include <sys/queue.h>

enum {
    FTR_SIGNALS_KEPT = 256
};

struct task_order {
    struct ftr_clock clock;
    int64_t last_mark;
    int64_t heard; /* on the task's own scale */
    uint64_t exchanges;
    int64_t signalled;     /* when another task last wrote to its windows under a lock */
    int64_t locks;         /* that it holds */
    bool exclusive;        /* one of those may be exclusive */
    bool reading;          /* a read under a lock may be incomplete */
    uint64_t reading_from; /* a key for the window and target of all such reads, or 0 */
};

/* What a task knew when it wrote to a window under a lock, where others may be polling. */
struct signal {
    size_t task;
    int64_t time;
    struct ftr_clock clock;
};

struct ftr_order {
    struct ftr_replay *replay;
    struct task_order *tasks;
    size_t storage;     /* of a `struct op_order` */
    int64_t margin;     /* by which the clocks of two tasks may disagree */
    bool is_partial;    /* some calls made no operations, or were not followed to their end */
    bool shares_memory; /* there is a window in shared memory */

    struct signal signals[FTR_SIGNALS_KEPT]; /* a ring */
    uint64_t signal_count;
    struct ftr_clock forgotten; /* what the signals knew that have left the ring */
    LIST_HEAD(, ftr_doubt) doubts;
};

struct op_order {
    struct ftr_clock clock; /* at its start; of a gathered collective, also what it learns */
    int64_t heard;
    bool gathered;
};

/* Adds with no overflow, since a damaged journal may give any time. */
FTR_INLINE int64_t ftr_with_margin(const struct ftr_order *order, int64_t time)
{
    return time > INT64_MAX - order->margin ? INT64_MAX : time + order->margin;
}

/* Order that no call shows. A rank can wait by loading from its own window until another writes a
 * flag there, so a write under a lock is a signal that may pass on all that its origin knows. The
 * replay may come to that write after both ends of the order, so a doubt stays open to the end. */
#pragma once

#include "analyse/order/order.h"
#include <sys/queue.h>

/* Whether signals may have put a mark before a moment. */
struct ftr_doubt {
    struct ftr_mark mark;
    const struct ftr_task *task; /* of the moment */
    int64_t horizon;
    bool leaked;  /* some signal in time knew the mark */
    bool reached; /* the task learned something, or was sent a signal, after the mark */
    bool is_open;
    LIST_ENTRY(ftr_doubt) link;
};

/* The doubt must keep its address until it is closed. Each open one slows the replay a little. */
void ftr_doubt_open(struct ftr_order *order, struct ftr_doubt *doubt, struct ftr_mark mark,
                    const struct ftr_moment *moment);
void ftr_doubt_close(struct ftr_doubt *doubt);

/* True if there may be such an order. False is final only once the replay has ended. */
bool ftr_doubt_holds(const struct ftr_order *order, const struct ftr_doubt *doubt);

/* For the observer: the task sends a signal at `t`, to `target` unless that is NULL. */
void ftr_order_signal(struct ftr_order *order, const struct ftr_task *task, int64_t t,
                      const struct ftr_task *target);

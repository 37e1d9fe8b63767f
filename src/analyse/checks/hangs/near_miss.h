/* The message or receive that would have ended a wait, but for one argument. */
#pragma once

#include "analyse/waits/waits.h"

enum ftr_miss { /* the likelier cause last */
    FTR_NO_MISS,
    FTR_WRONG_SOURCE,
    FTR_WRONG_DESTINATION,
    FTR_WRONG_COMM,
    FTR_WRONG_TAG,
};

struct ftr_near_miss {
    enum ftr_miss miss;
    const struct ftr_condition *condition;
    const struct ftr_op *other;
    bool likely; /* if not, the awaited call may be missing and `other` just the next one */
};

/* Greater for the better explanation; 0 for none. */
FTR_INLINE int ftr_near_miss_weight(struct ftr_near_miss near)
{
    return (int)near.miss + (near.likely ? FTR_WRONG_TAG : 0);
}

/* True for the one kind that is evidence enough by itself: a likely wrong tag or communicator. */
FTR_INLINE bool ftr_near_miss_is_strong(struct ftr_near_miss near)
{
    return near.likely && near.miss >= FTR_WRONG_COMM;
}

/* The best one for any of its conditions; with `blocked_only`, for those that nothing can meet. */
struct ftr_near_miss ftr_near_miss_of(const struct ftr_waits *waits,
                                      const struct ftr_waiter *waiter, bool blocked_only);

/* Adds a line that begins with `lead`, and the sites. */
void ftr_near_miss_tell(struct ftr_finding *finding, const char *lead, struct ftr_near_miss near);

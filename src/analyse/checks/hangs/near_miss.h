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
    const struct ftr_want *want;
    const struct ftr_op *other;
    bool likely; /* else the awaited call may as well be missing, and this one next in line */
};

/* Greater for the better explanation; 0 for none. */
FTR_INLINE int ftr_near_miss_weight(struct ftr_near_miss near)
{
    return (int)near.miss + (near.likely ? FTR_WRONG_TAG : 0);
}

/* The best one for any of its wants; with `blocked_only`, for those that nothing can meet. */
struct ftr_near_miss ftr_near_miss_of(const struct ftr_waits *waits,
                                      const struct ftr_waiter *waiter, bool blocked_only);

/* Adds a line that begins with `lead`, and the sites. */
void ftr_near_miss_tell(struct ftr_finding *finding, const char *lead, struct ftr_near_miss near);

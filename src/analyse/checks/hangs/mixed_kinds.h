/* A collective that a rank meets with a send or a receive, as if the two could match. */
#pragma once

#include "analyse/findings/tasks.h"
#include "analyse/waits/waits.h"

struct ftr_mixed_kinds {
    const struct ftr_op *collective, *message; /* NULL if there are none */
    bool likely; /* the root's part is the very message; else the two only look alike */
};

/* For the observer `collective_settled`, whose `self` is the waits. */
void ftr_mixed_kinds_see_collective(void *self, struct ftr_collective *collective);

/* Looks among the unmatched sends and receives of a deadlock's members. */
struct ftr_mixed_kinds ftr_mixed_kinds_among(const struct ftr_waits *waits,
                                             const struct ftr_tasks *members);
void ftr_mixed_kinds_tell(struct ftr_finding *finding, struct ftr_mixed_kinds mixed);

/* Why the ranks of a deadlock wait. A cause is named only where no other explanation is as simple;
 * docs/diagnose.md lists the rules. */
#pragma once

#include "analyse/checks/hangs/near_miss.h"
#include "analyse/checks/hangs/wildcards.h"
#include "analyse/findings/tasks.h"

/* What the messages of a deadlock's ranks show. A zeroed struct holds nothing. */
struct ftr_clues {
    struct ftr_wildcard_match wildcard;
    struct ftr_near_miss near;
    size_t wrong_peers; /* ranks with a near miss in source or destination */
};

void ftr_clues_add(struct ftr_clues *clues, const struct ftr_waits *waits,
                   const struct ftr_waiter *waiter);

/* For a receive from any source: the rank whose message it most likely lacks, or NULL. */
const struct ftr_task *ftr_missing_sender(const struct ftr_waits *waits,
                                          const struct ftr_waiter *waiter,
                                          const struct ftr_op *receive);

void ftr_tell_cause(struct ftr_finding *finding, const struct ftr_waits *waits,
                    const struct ftr_tasks *core, const struct ftr_clues *clues);

/* Why the ranks of a deadlock wait. A cause is named only where no other explanation is as simple;
 * docs/hangs.md gives the order of the rules. */
#pragma once

#include "analyse/checks/hangs/near_miss.h"
#include "analyse/checks/hangs/wildcards.h"
#include "analyse/findings/tasks.h"

/* What the messages of a deadlock's ranks show. A zeroed struct holds nothing. */
struct ftr_evidence {
    struct ftr_wildcard_match wildcard;
    struct ftr_near_miss near;
    size_t wrong_peers; /* ranks with a near miss in source or destination */
};

void ftr_evidence_add(struct ftr_evidence *evidence, const struct ftr_waits *waits,
                      const struct ftr_waiter *waiter);

void ftr_tell_cause(struct ftr_finding *finding, const struct ftr_waits *waits,
                    const struct ftr_tasks *members, const struct ftr_evidence *evidence);

/* A receive that lacks its message because a wildcard on the same rank took it. */
#pragma once

#include "analyse/waits/waits.h"

struct ftr_wildcard_match {
    const struct ftr_op *receive;     /* that went without; NULL if there is no such match */
    const struct ftr_envelope *taken; /* the last message that it would have accepted */
    /* An unreceived message that the wildcard could have taken instead, or NULL. With one, every
     * send has its receive, so the wildcard is the likely cause. */
    const struct ftr_op *passed_over;
};

struct ftr_wildcard_match ftr_wildcard_match_for(const struct ftr_waiter *waiter,
                                                 const struct ftr_op *receive);

/* Adds a line, and the wildcard's site. */
void ftr_wildcard_match_tell(struct ftr_finding *finding, struct ftr_wildcard_match match);

/* Reports the wildcard as the cause of a truncation, a wrong type or a deadlock that came after it.
 */
void ftr_wildcards_explain_faults(const struct ftr_waits *waits);

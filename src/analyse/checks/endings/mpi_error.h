/* Reads `error` and `crash` events for the checks that report them. */
#pragma once

#include "analyse/findings/check.h"

FTR_INLINE bool ftr_has_key(const struct ftr_item *event, const char *key)
{
    return ftr_value_get(event->body, key).tag != FTR_VALUE_NULL;
}

/* The finding of another check that says more about this error, if there is one. MPI may raise a
 * fault of one-sided or collective calls in a later call, or on another rank. */
struct ftr_finding *ftr_better_account(struct ftr_diagnosis *diagnosis, struct ftr_task *task,
                                       const struct ftr_item *event, const char **kind);

uint64_t ftr_error_key(const struct ftr_task *task,
                       const struct ftr_item *event); /* line and class */
void ftr_tell_error(struct ftr_finding *finding, const struct ftr_task *task,
                    const struct ftr_item *event);

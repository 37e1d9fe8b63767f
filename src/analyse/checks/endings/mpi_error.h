/* Reads `error` and `crash` events for the checks that report them. */
#pragma once

#include "analyse/findings/check.h"

/* The kind of finding for an error's class. */
const char *ftr_error_kind(const struct ftr_item *event);

/* The finding in which another check has already explained this error, or NULL. */
struct ftr_finding *ftr_error_explanation(struct ftr_diagnosis *diagnosis, struct ftr_task *task,
                                          const struct ftr_item *event);

/* A key for the error's line and class. */
uint64_t ftr_error_key(const struct ftr_task *task, const struct ftr_item *event);

void ftr_tell_error(struct ftr_finding *finding, const struct ftr_task *task,
                    const struct ftr_item *event);

/* Follows a replay, and builds the wait-for graph at its end. `self` is a `struct ftr_waits`, so
 * that these can be the callbacks of a check. */
#pragma once

#include "analyse/waits/waits.h"

void ftr_waits_begin(void *self);
void ftr_waits_see_call(void *self, struct ftr_task *task, const struct ftr_item *call);
void ftr_waits_see_event(void *self, struct ftr_task *task, const struct ftr_item *event);
void ftr_waits_see_match(void *self, struct ftr_op *send, struct ftr_op *receive);

/* For `conclude`: decides the state of every task, and turns each waiting call into edges. */
void ftr_waits_build(struct ftr_waits *waits);
void ftr_waits_free(void *self);

/* Turns an MPI call into the operations that it starts, and waits for those that it completes. */
#pragma once

#include "analyse/replay/state/state.h"

void ftr_call_begin(struct task *task, const struct ftr_shape *shape, const struct ftr_item *call);
/* False if the task blocked. Call it again when the task has been woken. */
bool ftr_call_finish(struct task *task);

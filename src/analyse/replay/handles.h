/* Follows a task's communicators, windows, files, datatypes and info objects. */
#pragma once

#include "analyse/replay/state/state.h"

void ftr_handle_learn(struct task *task, const struct ftr_item *event);
/* Works out which bytes the datatype covers that the call made. */
void ftr_handle_learn_layout(struct task *task, const struct ftr_shape *shape,
                             const struct ftr_item *constructor);
void ftr_handle_forget(struct task *task, const struct ftr_type *type, uint64_t name);

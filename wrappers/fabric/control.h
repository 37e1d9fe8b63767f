/* The arguments of fi_control, and work that waits for a trigger. */
#pragma once

#include "fabric/types.h"

void ftr_put_control_arg(struct ftr_thread *thread, int command, const void *arg, int ret,
                         struct ftr_view view);
void ftr_put_work_op(struct ftr_thread *thread, int op_type, const void *op, struct ftr_view view);
void ftr_put_trigger(struct ftr_thread *thread, const void *context, struct ftr_view view);

/* The start and the completion of an operation of any kind. */
#pragma once

#include "analyse/replay/state/state.h"

/* Notifies the observers, and posts the message or joins the collective. `call` is NULL if the
 * operation began in a gap. */
void ftr_op_start(struct op *op, const struct ftr_item *call);
/* `call` is NULL if the trace does not show its end. The operation may be freed. */
void ftr_op_complete(struct op *op, const struct ftr_item *call);

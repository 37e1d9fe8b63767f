/* Finds what a replay from late checkpoints leaves open about how the job ended or why it waits,
 * and asks for the past of the tasks that would tell: see analyse/replay/past.h. */
#pragma once

#include "analyse/waits/waits.h"

void ftr_undecided_see_message(void *self, struct ftr_op *send, struct ftr_op *receive);

/* After the waits have been explained. If a rank died first, the others' waits need no reason. */
void ftr_undecided_want_past(struct ftr_waits *waits, bool has_lost_rank);

/* The requests that a wait or test was given. A call on a long array records only how they differ
 * from an earlier call's, so the replay keeps what each such array holds. */
#pragma once

#include "analyse/replay/state/state.h"

void ftr_request_set_follow(struct task *task, const struct ftr_shape *shape,
                            const struct ftr_item *call);
void ftr_request_set_free(void *set);

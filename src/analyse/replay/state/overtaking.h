/* The hint mpi_assert_allow_overtaking, by which a program gives up the order of its messages. */
#pragma once

#include "analyse/replay/state/state.h"

void ftr_overtaking_see_info(struct task *task, uint64_t name, struct ftr_value facts);
/* Marks the communicator that the call made or changed, if it was given that hint. */
void ftr_overtaking_see_collective(const struct ftr_op *op, const struct ftr_item *call);

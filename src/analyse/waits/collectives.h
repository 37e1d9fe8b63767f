/* Whom a collective, MPI_Finalize or a call among a group waits for. Each function returns that
 * node. All who wait in one call share it, which keeps the graph linear in the number of ranks. */
#pragma once

#include "analyse/waits/waits.h"

size_t ftr_await_collective(struct ftr_waits *waits, struct ftr_waiter *waiter,
                            struct ftr_condition *condition);
size_t ftr_await_finalize(struct ftr_waits *waits, struct ftr_waiter *waiter);
size_t ftr_await_group(struct ftr_waits *waits, struct ftr_waiter *waiter,
                       struct ftr_condition *condition);

/* Whom a call on a window waits for. MPI may put off the wait for a lock or an exposure from the
 * call that opens an epoch to any later call in it, so all of them are treated alike. */
#pragma once

#include "analyse/waits/waits.h"

size_t ftr_await_window(struct ftr_waits *waits, struct ftr_waiter *waiter,
                        struct ftr_condition *condition);

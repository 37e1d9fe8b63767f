/* Whom a send, a receive or a probe waits for. Each function returns that node. */
#pragma once

#include "analyse/waits/waits.h"

size_t ftr_await_message(struct ftr_waits *waits, struct ftr_condition *condition);
/* Gives the condition a receive that stands for the probe. */
size_t ftr_await_probe(struct ftr_waits *waits, struct ftr_waiter *waiter,
                       struct ftr_condition *condition);

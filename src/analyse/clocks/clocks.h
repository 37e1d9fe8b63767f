/* Aligns the clocks of a run's hosts, so that no message arrives before it was sent. */
#pragma once

#include "read/run/run.h"

/* Corrects each process's `offset` and `drift`, and so ftr_run_time(). Changes nothing if the wall
 * clocks already agree with the messages, and reads nothing if there is one host. Otherwise it
 * replays the run once, or twice where clocks run at different rates. Returns the nanoseconds by
 * which a message may still seem early: 0 unless a clock jumped. */
int64_t ftr_clocks_align(struct ftr_run *run);

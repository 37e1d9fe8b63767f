/* Aligns the clocks of a run's hosts, so that no message arrives before it was sent. */
#pragma once

#include "read/run/run.h"

struct ftr_alignment {
    int64_t largest_shift; /* of a host's clock against the first process's, in nanoseconds */
    int64_t shortfall;     /* by how much a message may still seem early; 0 unless a clock jumped */
};

/* Corrects each process's `offset` and `drift`, and so ftr_run_time(). Changes nothing if the wall
 * clocks already agree with the messages, and reads nothing if there is one host. Otherwise it
 * replays the run once, or twice where clocks run at different rates. */
struct ftr_alignment ftr_clocks_align(struct ftr_run *run);

/* Whether a run that lies in a folder is still going on. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* True if a run that was made at that time, in seconds, is new and has no journal yet. */
bool ftr_run_is_starting(const char *run, int64_t entered);

/* True if a process of the run is still running. May watch for a few seconds. */
bool ftr_run_is_live(const char *run);

/* The number of steps in the tree of processes between this process and the run's rank 0. INT_MAX
 * if no common ancestor is found, and -1 if that rank is not running. */
int ftr_run_process_distance(const char *run);

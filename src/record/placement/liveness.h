/* Whether a run that lies in a folder is still going on. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* True if a run that was made at that time, in seconds, is new and has no journal yet. */
bool ftr_run_is_starting(const char *run, int64_t entered);

/* True if a process of the run is still running. May watch for a few seconds. */
bool ftr_run_is_live(const char *run);

/* How many generations above this process and the run's rank 0 their common ancestor is, in sum:
 * INT_MAX if there is none in sight, and -1 if that rank is not running. */
int ftr_run_process_distance(const char *run);

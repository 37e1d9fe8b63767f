/* Whether a process that waits has threads that may yet end the wait. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Counts the other threads that run or will wake by themselves, less those that `is_known`. */
int ftr_busy_threads(bool (*is_known)(pid_t tid));

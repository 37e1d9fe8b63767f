/* Whether a process that waits has threads that may yet end the wait. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* Counts the program's threads that run or will wake by themselves, except those for which
 * `is_known` is true. */
int ftr_busy_threads(bool (*is_known)(pid_t tid));

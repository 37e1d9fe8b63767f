/* Lets one process at a time change a folder of runs. The lock is a symbolic link, which is atomic
 * on every shared file system, as flock() is not. */
#pragma once

#include <stdbool.h>

/* Waits for this process's turn, but returns false as soon as `is_needless` says so. Where the lock
 * cannot be made, or after two seconds, it goes ahead without. */
bool ftr_runs_lock(const char *runs, bool (*is_needless)(void *context), void *context);
void ftr_runs_unlock(void); /* does nothing if there was none; keeps errno */

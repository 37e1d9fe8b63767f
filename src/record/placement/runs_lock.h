/* Lets one process at a time change a folder of runs. The lock is a symbolic link, which is atomic
 * on every shared file system, as flock() is not. */
#pragma once

#include <stdbool.h>

/* Waits for the lock, but returns false as soon as `is_needless` says that there is nothing left to
 * do. If the lock cannot be made, or after two seconds, it returns true without it. */
bool ftr_runs_lock(const char *runs, bool (*is_needless)(void *context), void *context);
void ftr_runs_unlock(void); /* does nothing if the lock is not held; keeps errno */

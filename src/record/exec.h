/* The `exec` event. An exec may fail, so nothing is ended: the files are only brought up to date.
 * Both keep errno, and are safe in a signal handler and after vfork(). */
#pragma once

#include <stdbool.h>

/* `searched` says that PATH may be searched for the file. True if an event was written. */
bool ftr_before_exec(const char *file, bool searched);

/* `noted` is what ftr_before_exec() returned. Returns -1, as the failed exec did. */
int ftr_after_failed_exec(const char *file, bool noted);

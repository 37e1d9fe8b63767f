/* Describes Python's exceptions. None of the program's own code is run for that, so an exception
 * whose class has a __str__ in Python is described by its arguments. */
#pragma once

#include "record/runtime/thread.h"

/* False for those that are a way to leave, such as SystemExit. */
bool ftr_python_is_fault(const char *exception);

/* Puts the keys `language`, `type`, `message` and `backtrace`. The caller holds the GIL. */
void ftr_python_put_exception(struct ftr_thread *thread, const char *exception);

/* Puts the key `handling`, with a map of those keys, if the thread is in an `except` or `finally`
 * block or leaves a `with` block because of an exception. `tid` is 0 for the calling thread, and
 * any other must be blocked. Needs no GIL. */
FTR_EXPORT void ftr_python_put_handling(struct ftr_thread *thread, pid_t tid);

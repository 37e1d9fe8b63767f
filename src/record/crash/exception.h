/* Exceptions in the events of a process that is about to die. */
#pragma once

#include "record/crash/unwind.h"

/* Puts the key `handling` into an open event, if the calling thread handles a C++ or a Python
 * exception. */
FTR_EXPORT void ftr_put_handling(struct ftr_thread *thread);

/* Writes an `exception` event if a C++ exception is the reason for the calling thread's SIGABRT,
 * whose stack is `trace`. Safe in a signal handler. */
void ftr_exception_write_uncaught(const struct ftr_backtrace *trace);

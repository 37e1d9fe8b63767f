/* Takes the backtrace of another thread, from the live thread. */
#pragma once

#include "record/runtime/thread.h"

/* Puts `backtrace` of a thread that is stuck into an open event, and leaves that thread
 * undisturbed. `site` is the call that it is stuck in, or that it polls. For the live thread. */
FTR_EXPORT void ftr_put_backtrace_of(struct ftr_thread *out, const struct ftr_thread *thread,
                                     const struct ftr_site *site);

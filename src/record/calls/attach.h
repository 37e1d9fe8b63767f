/* Ties a thread of the program to its recording state. Neither function starts the trace. */
#pragma once

#include "record/runtime/thread.h"

/* Gives the calling thread a state, as `ftr_self`, until it ends. NULL if memory ran out. */
struct ftr_thread *ftr_thread_attach(void);

/* As ftr_thread_acquire_at(), but NULL for a thread that has no state yet. */
struct ftr_thread *ftr_thread_acquire_attached(uintptr_t stack);

/* Lets wrappers and higher layers act at fixed points of a trace. */
#pragma once

#include "record/runtime/thread.h"

enum ftr_hook_point {
    /* A `checkpoint` event is written at intervals, after a
     * call has ended. Events that follow from these hooks and from the handle factories carry
     * `restated: true`, and reach only a reader who missed earlier chunks. */
    FTR_AT_CHECKPOINT,
    FTR_AT_EXIT,   /* in exit(), before any library's destructor: libraries can still be called */
    FTR_AT_END,    /* in exit(), after all destructors and just before `end`: the place for leaks */
    FTR_IN_END,    /* while `end` is open, to add keys; must be safe in a signal handler */
    FTR_AT_THREAD, /* on each thread, before its first call */
    FTR_HOOK_POINTS
};

FTR_EXPORT void ftr_process_on(enum ftr_hook_point moment, void (*hook)(struct ftr_thread *thread));
void ftr_process_run_hooks(enum ftr_hook_point moment, struct ftr_thread *thread);

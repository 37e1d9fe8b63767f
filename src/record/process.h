/* The trace's life in one process: start at the first wrapped call, end at exit. */
#pragma once

#include "record/thread.h"

enum ftr_hook_point {
    /* Once a bounded journal nears its size, a `checkpoint` event is written at intervals, after a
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
FTR_EXPORT void ftr_process_run_hooks(enum ftr_hook_point moment, struct ftr_thread *thread);

/* Starts the trace if that has not been tried. True if this very process is being traced. Another
 * library's constructor may bring this about before any of libfitrace.so's has run. */
FTR_EXPORT bool ftr_process_start(void);
FTR_EXPORT bool ftr_process_is_traced(void);

/* Writes `end`, after which no item is recorded. Leaves the YAML as it is. Safe in a signal
 * handler. exit() does this by itself. */
FTR_EXPORT void ftr_process_end(int exit_status);

/* Stops tracing for good and leaves the files as they are. */
FTR_EXPORT void ftr_process_stop(void);

/* Installs the signal handlers, once the journal is open. */
void ftr_crash_start(void);

/* Loads lib/fitrace/NAME.so privately. On failure says why and returns NULL. */
FTR_EXPORT void *ftr_module_load(const char *name);

/* The path of a file of this installation, given from libfitrace.so's folder: "../bin/fitrace". */
FTR_EXPORT bool ftr_installed_path(const char *relative, char *path, size_t size);

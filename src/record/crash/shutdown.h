/* The last steps of a process that ends without exit(): its report, its YAML and FITRACE_PAUSE. One
 * thread takes them. Safe in a signal handler. */
#pragma once

#include "record/runtime/thread.h"

enum {
    FTR_STEP_SECONDS = 3 /* the limit of each guarded step */
};

/* True if the caller is the first, and must go on to ftr_shutdown_finish(). */
bool ftr_shutdown_begin(void);
bool ftr_shutdown_has_begun(void);

/* If another thread has begun the shutdown, waits for it to end the process. Untraced, it would
 * have done so by now. */
void ftr_shutdown_wait_for_other(void);

void ftr_shutdown_run_abort_hooks(void);

struct ftr_shutdown {
    const char *event;             /* to print; NULL for none */
    int thread;                    /* that wrote it, or -1 */
    void (*print_plainly)(void *); /* stands in for the reporter; may be NULL */
    void *argument;
};

void ftr_shutdown_finish(const struct ftr_shutdown *ending);

/* Only completes the YAML. */
void ftr_shutdown_complete_yaml(void);

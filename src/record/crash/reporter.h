/* Runs the reporter, `fitrace postmortem`, as a separate process, because this process's heap may
 * be broken. */
#pragma once

#include "base/compiler.h"
#include <stdbool.h>

enum {
    FTR_REPORTER_SECONDS = 20
};

void ftr_reporter_start(void);

/* Makes the reporter print the newest event of that name that `thread` wrote, or that fitrace wrote
 * if `thread` is -1. `event` may be NULL. With `complete`, it then completes the YAML. False if the
 * report was not printed. Call it with all signals blocked. Safe in a signal handler. */
FTR_EXPORT bool ftr_reporter_run(const char *event, int thread, bool complete);

/* Runs `fitrace postmortem`, which has a sound heap when this process may not. */
#pragma once

#include "base/compiler.h"
#include <stdbool.h>

enum {
    FTR_REPORTER_SECONDS = 20
};

void ftr_reporter_start(void);

/* Has the newest event of that name printed: one that `thread` wrote, or that fitrace wrote if
 * `thread` is -1. `event` may be NULL. With `complete`, the YAML is then completed. False if the
 * report was not printed. Call it with all signals blocked. Safe in a signal handler. */
FTR_EXPORT bool ftr_reporter_run(const char *event, int thread, bool complete);

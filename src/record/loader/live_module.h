/* The recorder's side of the live thread, which lib/fitrace/live.so runs. */
#pragma once

#include <stdbool.h>

/* What the module exports as `ftr_live_module`. */
struct ftr_live_module {
    bool (*start)(void);
    void (*finish)(void); /* completes the YAML and ends the thread */
    void (*halt)(void);
};

void ftr_live_start(void);
void ftr_live_finish(void);

/* Makes the live thread write no more YAML, so that another process can complete the file. Waits a
 * bounded time for a write that is under way. Safe in a signal handler. */
void ftr_live_halt(void);

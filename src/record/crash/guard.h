/* Runs one step of a crash report in such a way that a fault or a deadlock in it cannot prevent the
 * next step. Safe in a signal handler. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <ucontext.h>

bool ftr_guard_start(void);

/* Runs `work` on a roomy stack with signals blocked, one thread at a time. False if it faulted, was
 * abandoned after that many seconds, or was asked for from inside other such work. */
bool ftr_guard_run(void (*work)(void *argument), void *argument, unsigned seconds);

/* For `work`: the place that called ftr_guard_run(). */
const ucontext_t *ftr_guard_caller(void);

/* For the signal handler: does not return if a fault interrupted guarded work. */
void ftr_guard_catch(void);

/* Decides which signals end the process, and passes every signal on. */
#pragma once

/* Installs the signal handlers, once the journal is open. */
void ftr_crash_start(void);

/* Reports the fault whose handler is exiting, if there is one, and notes where the exit was called.
 * It is an on_exit() handler, and safe in a signal handler. */
void ftr_crash_before_exit(int status, void *unused);

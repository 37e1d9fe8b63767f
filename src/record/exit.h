/* Ends the trace when the process exits, by exit(), quick_exit() or _exit(). */
#pragma once

void ftr_exit_start(void); /* registers the exit handlers, once the journal is open */

/* What _exit() must do first. Safe in a signal handler and after vfork(). */
void ftr_before_immediate_exit(int status);

/* What quick_exit() must do first. */
void ftr_before_quick_exit(int status);

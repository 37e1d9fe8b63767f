/* Decides which signals end the process, and passes every signal on. */
#pragma once

/* What _exit() must do first. Safe in a signal handler and after vfork(). */
void ftr_before_immediate_exit(int status);

/* What quick_exit() must do first. */
void ftr_before_quick_exit(int status);

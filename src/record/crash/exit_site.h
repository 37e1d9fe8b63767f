/* Where a process called exit(), for the `backtrace` of its `end`. */
#pragma once

/* Notes the caller's stack if this exit is a failure. Safe in a signal handler. */
void ftr_exit_site_note(int status);

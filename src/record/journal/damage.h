/* Stops the trace, and not the program, when someone deletes, truncates or overwrites the journal.
 */
#pragma once

#include "base/compiler.h"
#include <signal.h>
#include <stdbool.h>

/* If the journal or its copy has been deleted, or the journal truncated or overwritten: stops the
 * trace, says so once, and frees the space. Returns NULL, or what became of it. */
FTR_EXPORT const char *ftr_journal_check(void);

/* Unmaps and closes the journal of a trace that has stopped, so that deleting it frees its space.
 */
FTR_EXPORT void ftr_journal_release(void);

/* A store into a truncated file raises SIGBUS. The signal handler calls this first, for any signal.
 * True if it was such a fault: the trace has then stopped, and the handler must just return. */
bool ftr_journal_absorb_signal(const siginfo_t *info);

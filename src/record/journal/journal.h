/* The journal file of this process. */
#pragma once

#include "record/thread.h"
#include <signal.h>

/* Takes over an empty file that is open for reading and writing. On failure says why. */
bool ftr_journal_create(int descriptor, struct ftr_anchor first);

FTR_EXPORT struct ftr_header *ftr_journal_header(void); /* mapped; NULL before the trace starts */

/* A descriptor of the file that is being written, checked or reopened in case the program closed
 * it; or -1. It stays the journal's: do not close it. Safe in a signal handler. */
FTR_EXPORT int ftr_journal_descriptor(void);

/* Ends the journal: releases the unused reserve and makes the last copy. */
void ftr_journal_close(void);

/* Takes away the name of a node-local journal. Recording goes on. Safe in a signal handler. */
void ftr_journal_remove_original(void);

/* If the journal or its copy has been deleted, or the journal truncated or overwritten: stops the
 * trace, says so once, and frees the space. Returns NULL, or what became of it. */
FTR_EXPORT const char *ftr_journal_check(void);

/* Lets go of the file of a trace that has stopped, so that deleting it frees its space. */
FTR_EXPORT void ftr_journal_release(void);

/* A store into a truncated file raises SIGBUS. The signal handler calls this first, for any signal.
 * True if it was such a fault: the trace has then stopped, and the handler must just return. */
bool ftr_journal_absorb_signal(const siginfo_t *info);

/* Unblocks SIGBUS in a thread that will touch the journal. A blocked fault kills the process. */
FTR_EXPORT void ftr_journal_allow_faults(void);

/* Notes that the process is alive now. The first call with `calibrate` fixes the clock's rate. Safe
 * in a signal handler. */
FTR_EXPORT void ftr_journal_heartbeat(bool calibrate);

/* Where the run's folder cannot be mapped, copies what is new to it. Safe in a signal handler. */
FTR_EXPORT void ftr_journal_sync(void);

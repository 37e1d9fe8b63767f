/* The journal file of this process. */
#pragma once

#include "record/thread.h"

/* Takes over an empty file that is open for reading and writing. On failure says why. */
bool ftr_journal_create(int descriptor, struct ftr_anchor first);

FTR_EXPORT struct ftr_header *ftr_journal_header(void); /* mapped; NULL before the trace starts */

/* A descriptor of the file that is being written, checked or reopened in case the program closed
 * it; or -1. It stays the journal's: do not close it. Safe in a signal handler. */
FTR_EXPORT int ftr_journal_descriptor(void);

/* Ends the journal: releases the unused reserve and makes the last copy. */
void ftr_journal_close(void);

/* Notes that the process is alive now. The first call with `calibrate` fixes the clock's rate. Safe
 * in a signal handler. */
FTR_EXPORT void ftr_journal_heartbeat(bool calibrate);

/* Where the run's folder cannot be mapped, copies what is new to it. Safe in a signal handler. */
FTR_EXPORT void ftr_journal_sync(void);

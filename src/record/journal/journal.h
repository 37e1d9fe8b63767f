/* The journal file of this process. */
#pragma once

#include "format/layout.h"
#include "record/journal/file.h"

/* Its `path` is set only if the journal is node-local. */
extern struct ftr_file ftr_journal_file;

void ftr_journal_set_header(struct ftr_header *mapped); /* once it is complete */
FTR_EXPORT struct ftr_header *ftr_journal_header(void); /* mapped; NULL before the trace starts */

/* A descriptor of the file that is being written, checked or reopened in case the program closed
 * it; or -1. It stays the journal's: do not close it. Safe in a signal handler. */
FTR_EXPORT int ftr_journal_descriptor(void);

/* Unlinks a node-local journal. Recording goes on. Safe in a signal handler. */
void ftr_journal_remove_original(void);

/* False if the file no longer begins with this process's header. */
bool ftr_journal_has_own_header(int descriptor);

/* Puts private memory in place of the mapped header, filled with its last undamaged contents. */
void ftr_journal_detach_header(void);

/* Unblocks SIGBUS in a thread that will touch the journal. A blocked fault kills the process. */
FTR_EXPORT void ftr_journal_allow_faults(void);

/* Notes that the process is alive now. The first call with `calibrate` fixes the clock's rate. Safe
 * in a signal handler. */
FTR_EXPORT void ftr_journal_heartbeat(bool calibrate);

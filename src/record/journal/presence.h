/* The lock by which readers on this host know that the process still runs. */
#pragma once

#include "base/compiler.h"
#include "format/presence.h"
#include "record/journal/file.h"

/* Locks the journal, and says so in the page of its mapped header. */
void ftr_presence_start(struct ftr_header *header, const struct ftr_file *journal);

/* Takes the lock again, in case the program has closed its descriptor. */
FTR_EXPORT void ftr_presence_renew(void);

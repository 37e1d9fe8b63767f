/* What the parts of --check share: one lock, the choice of calls, and the note of what they miss.
 */
#pragma once

#include "mpi/library.h"

/* What the checks remember of a call site. Sites may share one. */
struct ftr_check_site {
    uint64_t calls;        /* a call with a large buffer counts as several */
    uint64_t last_buffers; /* a hash of those whose bounds were last looked at */
    uint64_t changed_at;   /* 1 + the position in its data of a byte that was seen to change */
    bool is_out_of_bounds; /* and that has been said */
};

struct ftr_check_site *ftr_check_site_of(uint32_t number);

/* Whether to check the call after so many others: each of the first few, then ever fewer. While
 * the checks are over their share of the run's time, only the very first are due. */
bool ftr_check_is_due(uint64_t calls, uint64_t first_few);

/* Counts the work of watching one buffer or window, and of summing so many bytes. */
void ftr_check_charge(uint64_t bytes);

/* Guards all state of the checks. Meanwhile the thread's wrapped calls pass through, and its hits
 * are ignored. Returns false, and takes nothing, if the thread has the lock already or the trace is
 * off. Unlocking restores errno. */
bool ftr_check_lock(void);
void ftr_check_unlock(void);

enum ftr_unchecked {
    FTR_UNCHECKED_ACCESSES,
    FTR_UNCHECKED_CONTENTS,
    FTR_UNCHECKED_HEAP,
};

/* Writes an `unchecked` event, once for each part. */
void ftr_check_note(enum ftr_unchecked part, const char *reason);

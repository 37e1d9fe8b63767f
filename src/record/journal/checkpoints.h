/* Plans the regular checkpoints, and enters a late one in the journal's index. They are counted in
 * steps of so many bytes, at each of which a thread leaves the usual path once. */
#pragma once

#include "format/index.h"
#include "record/runtime/thread.h"

struct ftr_index *ftr_journal_index(void); /* mapped, like the header */

uint32_t ftr_checkpoints_step_size(void);

/* The thread has written another step. This may set its `checkpoint_due`. */
void ftr_checkpoints_count_step(struct ftr_thread *thread);

/* A place in a thread's stream. */
struct ftr_stream_mark {
    uint64_t ticks, position;
    uint32_t slot;
};

/* Before and after the writing of each checkpoint. */
struct ftr_stream_mark ftr_checkpoint_begin(const struct ftr_thread *thread);
void ftr_checkpoint_end(const struct ftr_thread *thread, struct ftr_stream_mark begun);

/* Something has happened that a verdict must know and that no checkpoint restates. From now on the
 * index keeps its checkpoint. Both are safe in a signal handler. */
FTR_EXPORT void ftr_checkpoints_keep_index(void);
void ftr_checkpoints_see_event(const char *name);

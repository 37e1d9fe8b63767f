/* Watches the program's threads for calls that block. */
#pragma once

#include "read/journal/reader.h"
#include "record/thread.h"

/* Called on the live thread four times a second, before the YAML is brought up to date. Writes
 * `waiting` and `hang` events through `own`. */
void ftr_watch_round(struct ftr_thread *own);

/* A reader of this process's own journal. Only for the live thread. NULL on failure. */
struct ftr_reader *ftr_live_open_reader(unsigned flags);

/* Puts `id`, `thread`, `function`, `args` and `at` of a call from such a reader into an open event
 * or map. */
void ftr_live_put_call(struct ftr_thread *own, const struct ftr_item *call);

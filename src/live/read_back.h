/* Reads this process's own journal, for the YAML and for reports of stalls. */
#pragma once

#include "read/journal/reader.h"
#include "record/runtime/thread.h"

/* A reader of this process's own journal. Only for the live thread. NULL on failure. */
struct ftr_reader *ftr_live_open_reader(unsigned flags);

/* Puts `id`, `thread`, `function`, `args` and `at` of a call from such a reader into an open event
 * or map. */
void ftr_live_put_call(struct ftr_thread *own, const struct ftr_item *call);

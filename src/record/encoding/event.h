/* Records events: a name, then keys and values from record/encoding/values.h. The reader adds
 * `rank` and `t`. No event uses the key `call`, which marks calls: a function's name goes under
 * `function`. */
#pragma once

#include "record/encoding/values.h"

struct ftr_event {
    size_t start;
    bool was_busy, had_overflowed;
};

/* May be used at any point of a wrapper, also between two of a call's values. */
FTR_EXPORT struct ftr_event ftr_event_begin(struct ftr_thread *thread, const char *name);
FTR_EXPORT void ftr_event_end(struct ftr_thread *thread, struct ftr_event event);

/* Adds keys to the `start` event, at any time. A key given again replaces the earlier one. */
FTR_EXPORT struct ftr_event ftr_facts_begin(struct ftr_thread *thread);
FTR_EXPORT void ftr_facts_end(struct ftr_thread *thread, struct ftr_event facts);

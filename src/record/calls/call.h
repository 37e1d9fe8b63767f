/* Records a call. Every wrapper has this shape:
 *
 *     struct ftr_thread *thread = ftr_thread_acquire();
 *     if (!thread)
 *         return real(...);
 *     struct ftr_site *site = ftr_caller_site(thread, &function, caller, classifier);
 *     ftr_put_...(thread, ...);                 one for each entry value, in order
 *     struct ftr_call call = ftr_enter(thread, site, (uint64_t[]){entry words});
 *     ret = real(...);
 *     ftr_returned(thread, call, fruitless);
 *     ftr_put_...(thread, ...);                 exit values; events may be written here too
 *     ftr_leave(thread, call, (uint64_t[]){exit words});
 *
 * Values left off the end count as null. call.id is the call's `id`, and site->number its `at`,
 * also for a call that is filtered or paused. record/calls/hot.h has inline forms for frequent
 * calls. */
#pragma once

#include "record/calls/site.h"
#include "record/encoding/values.h"
#include "record/runtime/clock.h"

struct ftr_call {
    struct ftr_frame *frame;
    uint64_t id;
};

FTR_EXPORT struct ftr_call ftr_enter(struct ftr_thread *thread, struct ftr_site *site,
                                     const uint64_t *words);

/* `fruitless` says that an FTR_POLLS call found nothing or must be tried again. From here to
 * ftr_leave(), wrapped calls on this thread pass through. */
FTR_EXPORT void ftr_returned(struct ftr_thread *thread, struct ftr_call call, bool fruitless);
FTR_EXPORT void ftr_leave(struct ftr_thread *thread, struct ftr_call call, const uint64_t *words);

/* The number of checkpoints so far. A reader may start at any of them, so a call's record must not
 * depend on a call before the last one. */
extern FTR_EXPORT _Atomic uint64_t ftr_checkpoints;

/* While paused, calls get ids but no records; events are still written. A `dropped` event marks
 * the start of the gap. */
FTR_EXPORT void ftr_pause(struct ftr_thread *thread, bool paused);

/* Finds the calling thread's record of a call site. */
#pragma once

#include "record/runtime/thread.h"

FTR_EXPORT struct ftr_site *ftr_site_add(struct ftr_thread *thread, struct ftr_site **bucket,
                                         const struct ftr_function *function, const void *caller,
                                         const void *outer);

/* `caller` is a return address. If it may lie in one of libfabric's inline functions that was not
 * inlined, `outer` is the return address above it, and the reader picks; otherwise NULL. Finding a
 * site records nothing, and never fails. */
FTR_INLINE struct ftr_site *ftr_site_find(struct ftr_thread *thread,
                                          const struct ftr_function *function, const void *caller,
                                          const void *outer)
{
    uint64_t hash = ((uintptr_t)caller + (uintptr_t)outer) * 0x9e3779b97f4a7c15;
    struct ftr_site **bucket = &thread->sites[(hash >> 32) % FTR_SITE_BUCKETS];
    for (struct ftr_site *site = *bucket; site; site = site->next)
        if (FTR_LIKELY(site->caller == caller && site->function == function &&
                       site->outer == outer))
            return site;
    return ftr_site_add(thread, bucket, function, caller, outer);
}

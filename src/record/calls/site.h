/* Finds the calling thread's record of a call site. Finding one records no call, and never fails.
 */
#pragma once

#include "record/paths/path.h"
#include "record/runtime/thread.h"

/* The site of a whole path. `caller` is
 * the return address of the innermost frame. */
FTR_EXPORT struct ftr_site *ftr_site_of_path(struct ftr_thread *thread,
                                             const struct ftr_function *function,
                                             const void *caller, const struct ftr_path *path);

/* The same for a site with no path. `at` and `outer` are as in a path. */
FTR_EXPORT struct ftr_site *ftr_site_without_path(struct ftr_thread *thread,
                                                  const struct ftr_function *function,
                                                  const void *caller, uint64_t at, uint64_t outer);

FTR_INLINE size_t ftr_origin_bucket(const void *caller)
{
    return (((uintptr_t)caller * 0x9e3779b97f4a7c15) >> 32) % FTR_ORIGIN_BUCKETS;
}

/* NULL if the thread has not met this function and return address together. */
FTR_INLINE struct ftr_origin *ftr_origin_find(const struct ftr_thread *thread,
                                              const struct ftr_function *function,
                                              const void *caller)
{
    struct ftr_origin *origin = thread->origins[ftr_origin_bucket(caller)];
    while (origin && FTR_UNLIKELY(origin->caller != caller || origin->function != function))
        origin = origin->next;
    return origin;
}

/* The same, but adds what is missing. NULL if memory ran out. */
FTR_EXPORT struct ftr_origin *ftr_origin_obtain(struct ftr_thread *thread,
                                                const struct ftr_function *function,
                                                const void *caller);

/* Brackets a dlclose(). Another file may take the place of one that is unloaded, so each thread
 * then has `code_may_be_gone` set, and must call ftr_sites_review() before it trusts an address. */
void ftr_sites_unloading(bool begins);
FTR_EXPORT void ftr_sites_review(struct ftr_thread *thread);

FTR_INLINE bool ftr_code_may_be_gone(const struct ftr_thread *thread)
{
    return __atomic_load_n(&thread->code_may_be_gone, __ATOMIC_RELAXED);
}

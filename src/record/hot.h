/* Inline forms of record/call.h for frequent calls. `function` must be a constant in this file. */
#pragma once

#include "record/call.h"

FTR_INLINE struct ftr_call ftr_enter_hot(struct ftr_thread *thread, struct ftr_site *site,
                                         const struct ftr_function *function, const uint64_t *words)
{
    (void)function;
    return ftr_enter(thread, site, words);
}

FTR_INLINE void ftr_returned_hot(struct ftr_thread *thread, struct ftr_call call, bool fruitless)
{
    ftr_returned(thread, call, fruitless);
}

FTR_INLINE void ftr_leave_hot(struct ftr_thread *thread, struct ftr_call call,
                              const struct ftr_function *function, const uint64_t *words)
{
    (void)function;
    ftr_leave(thread, call, words);
}

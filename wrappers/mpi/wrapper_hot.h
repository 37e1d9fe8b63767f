/* Inline forms of mpi/call.h, for the functions that the tables mark as hot. */
#pragma once

#include "mpi/caller.h"
#include "mpi/wrapper.h"
#include "record/hot.h"

FTR_INLINE bool ftr_mpi_begin_hot(struct ftr_mpi_call *call, const struct ftr_function *function,
                                  struct ftr_mpi_caller caller)
{
    call->thread = ftr_thread_acquire();
    if (FTR_UNLIKELY(!call->thread))
        return false;
    bool profiling = ftr_mpi_door_of(caller) == FTR_MPI_PROFILING;
    call->site = ftr_mpi_site(call->thread, function, caller.code, profiling);
    if (FTR_LIKELY(call->site))
        return true;
    ftr_thread_release(call->thread);
    return false;
}

FTR_INLINE void ftr_mpi_enter_hot(struct ftr_mpi_call *call, const struct ftr_function *function,
                                  const uint64_t *words)
{
    call->recorded = ftr_enter_hot(call->thread, call->site, function, words);
}

/* For a test whose only values are its requests. If this is false, they must be put as usual. */
FTR_INLINE bool ftr_mpi_test_again(struct ftr_mpi_call *call, const struct ftr_function *function,
                                   const struct ftr_mpi_wait *wait, const uint64_t *words)
{
    return wait->unchanged &&
           ftr_enter_again(call->thread, call->site, function, words, &call->recorded);
}

FTR_INLINE void ftr_mpi_returned_hot(struct ftr_mpi_call *call, bool fruitless)
{
    ftr_returned_hot(call->thread, call->recorded, fruitless);
}

FTR_INLINE void ftr_mpi_leave_hot(struct ftr_mpi_call *call, const struct ftr_function *function,
                                  const uint64_t *words)
{
    ftr_leave_hot(call->thread, call->recorded, function, words);
}

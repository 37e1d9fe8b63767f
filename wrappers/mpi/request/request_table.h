/* Finds the record of a request, although values are not unique.
 *
 * Libraries give one value to all requests that are complete from the start, and a thread can be
 * given a value that another has just completed and not yet forgotten. So the first record with a
 * value is found by that alone, and its twins by value and address. The program may have copied the
 * handle elsewhere, as Fortran bindings always do: it is then given the oldest twin that no other
 * wait has taken.
 *
 * Such requests cost MPI nothing, so a program may leak millions. Beyond a limit, the oldest twins
 * of each site are only counted. */
#pragma once

#include "mpi/request/request.h"

void ftr_mpi_table_add(struct ftr_thread *thread, struct ftr_mpi_request *request,
                       const MPI_Request *address);
void ftr_mpi_table_remove(struct ftr_mpi_request *request);
bool ftr_mpi_table_has(MPI_Request value);

/* Marks the record with `taker`. With NULL, marks nothing and may give one that is taken. NULL if
 * the request has no record, or is one of those that are only counted. */
struct ftr_mpi_request *ftr_mpi_table_take(struct ftr_thread *thread, const MPI_Request *address,
                                           const void *taker);

/* A request set keeps its records between calls, as a taker with an odd address. */
FTR_INLINE bool ftr_mpi_is_request_set(const void *taker)
{
    return (uintptr_t)taker & 1;
}

/* Makes the set that is `holder` let go of the record, unless another thread is in a call on it. */
void ftr_mpi_set_hand_over(const void *holder, struct ftr_mpi_request *request);

/* Takes this very record, if it is free and still has that value. */
FTR_INLINE bool ftr_mpi_table_try(struct ftr_mpi_request *request, MPI_Request value,
                                  const void *taker)
{
    const void *nobody = NULL;
    if (request->value != value || atomic_load_explicit(&request->taker, memory_order_relaxed))
        return false;
    if (!taker)
        return true;
    if (!ftr_mpi_threaded) {
        atomic_store_explicit(&request->taker, taker, memory_order_relaxed);
        return true;
    }
    if (!atomic_compare_exchange_strong(&request->taker, &nobody, taker))
        return false;
    if (request->value == value)
        return true;
    atomic_compare_exchange_strong(&request->taker, &taker, NULL);
    return false;
}

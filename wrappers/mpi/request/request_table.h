/* Finds the record of a request, although values are not unique.
 *
 * Libraries give one value to all requests that are complete from the start, and a thread can be
 * given a value that another has just completed and not yet forgotten. So the first record with a
 * value is found by that alone. Further records with it, its duplicates, are found by value and
 * address. The program may have copied the handle elsewhere, as Fortran bindings always do: it is
 * then given the oldest duplicate that no other wait has taken.
 *
 * A call that may complete or free a request first takes its record, by setting the record's
 * `taker`. No other call gets that record until it is given back.
 *
 * Requests that are complete from the start cost MPI nothing, so a program may leak millions.
 * Beyond a limit, the oldest duplicates of each site are only counted. */
#pragma once

#include "mpi/request/request.h"

/* Adds a record from ftr_mpi_request_new() and returns its name. From here on another thread may
 * complete the request. */
uint64_t ftr_mpi_request_publish(struct ftr_thread *thread, struct ftr_mpi_request *request,
                                 const MPI_Request *address);
void ftr_mpi_request_forget(struct ftr_thread *thread, struct ftr_mpi_request *request);

void ftr_mpi_table_add(struct ftr_thread *thread, struct ftr_mpi_request *request,
                       const MPI_Request *address);
void ftr_mpi_table_remove(struct ftr_mpi_request *request);
bool ftr_mpi_table_has(MPI_Request value);

/* The record of a request that the call neither completes nor frees. */
struct ftr_mpi_request *ftr_mpi_request_find(struct ftr_thread *thread, const MPI_Request *address);

/* The record of the non-null request at that address, now marked with `taker`. With NULL for that,
 * it marks nothing and may give a record that is taken. A request with no record gets one. */
struct ftr_mpi_request *ftr_mpi_request_take(struct ftr_thread *thread, const MPI_Request *address,
                                             const void *taker);

/* The same with no taker, but it gives NULL for a request with no record. */
struct ftr_mpi_request *ftr_mpi_table_peek(struct ftr_thread *thread, const MPI_Request *address);

/* A taker that keeps the records of an array from one call to the next, as a request set does. Any
 * other call may take a record from it, unless another thread is in a call on the array. That
 * record's entry in `copy` then becomes FTR_MPI_STALE, so an outgrown copy is never freed. */
struct ftr_mpi_holder {
    const struct ftr_thread *thread;
    _Atomic bool in_call;
    _Atomic int copy_capacity;
    MPI_Request *_Atomic copy;
};

/* Marks an entry that must be looked at again. No request has this value. */
#define FTR_MPI_STALE ((MPI_Request)(intptr_t)-1) // NOLINT(performance-no-int-to-ptr)

/* As a record's `taker`, a holder is its address plus 1. This gives NULL for any other taker. */
FTR_INLINE struct ftr_mpi_holder *ftr_mpi_holder_of(const void *taker)
{
    return (uintptr_t)taker & 1 ? (struct ftr_mpi_holder *)((const char *)taker - 1) : NULL;
}

FTR_INLINE bool ftr_mpi_change_taker(struct ftr_mpi_request *request, const void *from,
                                     const void *to)
{
    if (atomic_load_explicit(&request->taker, memory_order_relaxed) != from)
        return false;
    if (ftr_mpi_threaded)
        return atomic_compare_exchange_strong(&request->taker, &from, to);
    atomic_store_explicit(&request->taker, to, memory_order_relaxed);
    return true;
}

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

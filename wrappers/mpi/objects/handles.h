/* The life of every MPI handle but a request: found, made, described and freed. */
#pragma once

#include "base/hash.h"
#include "mpi/objects/kind.h"
#include <stdatomic.h>

/* How a call came by a handle. */
enum ftr_mpi_origin {
    FTR_MPI_SEEN,   /* as an argument */
    FTR_MPI_NEW,    /* it made it */
    FTR_MPI_SHARED, /* it made it, or gave another reference to one that exists */
    FTR_MPI_LENT,   /* it gave one that MPI owns */
};

FTR_INLINE struct ftr_mpi_handle *_Atomic *ftr_mpi_cache_slot(struct ftr_mpi_kind *kind,
                                                              uint64_t key)
{
    return &kind->cache[key * 0x9e3779b97f4a7c15 >> (64 - FTR_MPI_CACHE_BITS)];
}

struct ftr_mpi_handle *ftr_mpi_find_slowly(struct ftr_thread *thread, struct ftr_mpi_kind *kind,
                                           uint64_t key);

/* The record of a handle, whose event has been written. An unknown handle gets a record too. */
FTR_INLINE struct ftr_mpi_handle *ftr_mpi_find(struct ftr_thread *thread, struct ftr_mpi_kind *kind,
                                               uint64_t key)
{
    struct ftr_mpi_handle *cached =
        atomic_load_explicit(ftr_mpi_cache_slot(kind, key), memory_order_acquire);
    if (FTR_LIKELY(cached && ~key &&
                   atomic_load_explicit(&cached->ready, memory_order_acquire) == ~key))
        return cached;
    return ftr_mpi_find_slowly(thread, kind, key);
}

/* The same, but an event that is out of date stays so. */
struct ftr_mpi_handle *ftr_mpi_find_as_is(struct ftr_thread *thread, struct ftr_mpi_kind *kind,
                                          uint64_t key);
void ftr_mpi_outdate(struct ftr_mpi_handle *handle);

/* The record of an output. If it is `fresh`, add what the call knows and then announce it. */
struct ftr_mpi_handle *ftr_mpi_made(const struct ftr_wrapped *call, struct ftr_mpi_kind *kind,
                                    uint64_t key, enum ftr_mpi_origin origin);
void ftr_mpi_announce(struct ftr_thread *thread, struct ftr_mpi_handle *handle);
void ftr_mpi_label(struct ftr_thread *thread, struct ftr_mpi_handle *handle, const char *label);

/* Around a call that frees. Meanwhile callbacks still find the record, and another thread that is
 * given the same value gets a new one. */
struct ftr_mpi_handle *ftr_mpi_free_begin(struct ftr_thread *thread, struct ftr_mpi_kind *kind,
                                          uint64_t key);
void ftr_mpi_free_end(struct ftr_thread *thread, struct ftr_mpi_handle *handle, bool freed);

/* A record that is held outlives its handle, until the last hold is dropped. */
void ftr_mpi_hold(struct ftr_mpi_handle *handle);
void ftr_mpi_drop_hold(struct ftr_thread *thread, struct ftr_mpi_handle *handle);

bool ftr_mpi_is_leaked(const struct ftr_handle *record);

/* The life of every MPI handle but a request: found, made, described and freed. */
#pragma once

#include "base/hash.h"
#include "mpi/call.h"
#include "record/handles/handles.h"
#include <stdatomic.h>

/* The head of each kind's record. */
struct ftr_mpi_handle {
    struct ftr_handle base;
    struct ftr_mpi_kind *kind;
    _Atomic uint64_t ready;     /* ~key while it is in the table and its event is up to date */
    _Atomic bool describing;    /* one thread at a time */
    _Atomic int64_t references; /* how often the program must still free it */
    uint64_t holds;             /* by the table, by a call that frees it, and by requests */
    bool known;                 /* it is valid and its facts were learnt */
    bool unseen;                /* it was not seen being made, so the library is not asked */
    bool fresh;                 /* made by the call in progress, and not yet announced */
    bool lent;                  /* the program need not free it */
    char *label;
};

enum {
    FTR_MPI_CACHE_BITS = 7
};

struct ftr_mpi_kind {
    struct ftr_factory factory;
    void (*predefine)(struct ftr_thread *thread, struct ftr_mpi_kind *kind);
    struct ftr_mpi_handle *none; /* stands for an argument with no value; never NULL */

    /* All optional. learn() asks the library for the facts, describe() puts them in the event, and
     * dispose() frees what the record owns. */
    void (*learn)(struct ftr_mpi_handle *handle);
    void (*describe)(struct ftr_thread *thread, const struct ftr_mpi_handle *handle);
    void (*dispose)(struct ftr_mpi_handle *handle);
    bool describes_predefined, silent;

    _Atomic bool predefined;
    struct ftr_mpi_handle *_Atomic cache[1 << FTR_MPI_CACHE_BITS];
};

/* Defines ftr_mpi_kind_NAME, whose records are struct ftr_mpi_NAME. */
#define FTR_MPI_KIND(NAME, ...)                                                                    \
    static struct ftr_mpi_##NAME no_##NAME = {.handle.base.name = FTR_ABSENT};                     \
    struct ftr_mpi_kind ftr_mpi_kind_##NAME = {.factory.type = &ftr_mpi_type_##NAME,               \
                                               .factory.record_size =                              \
                                                   sizeof(struct ftr_mpi_##NAME),                  \
                                               .predefine = ftr_mpi_predefine_##NAME,              \
                                               .none = &no_##NAME.handle,                          \
                                               __VA_ARGS__}

#define FTR_MPI_NULL_NAME ((uint64_t)-1)

/* Whether it is a record of its own for a handle that can be freed. */
FTR_INLINE bool ftr_mpi_is_mortal(const struct ftr_mpi_handle *handle)
{
    return (int64_t)handle->base.name > 0;
}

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

/* The record of a handle, whose event has been written. A stranger gets a record too. */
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

/* A record that is held outlives its handle. */
void ftr_mpi_hold(struct ftr_mpi_handle *handle);
void ftr_mpi_let_go(struct ftr_thread *thread, struct ftr_mpi_handle *handle);

void ftr_mpi_predefine(struct ftr_thread *thread, struct ftr_mpi_kind *kind, int64_t name,
                       uint64_t key);
void ftr_mpi_report_leaks(struct ftr_thread *thread, struct ftr_mpi_kind *kind);

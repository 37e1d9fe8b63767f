/* What all MPI handles but requests have in common: the head of a record, and its kind. */
#pragma once

#include "mpi/library.h"

/* The head of each kind's record. */
struct ftr_mpi_handle {
    struct ftr_handle base;
    struct ftr_mpi_kind *kind;
    _Atomic uint64_t ready;     /* ~key while it is in the table and its event is up to date */
    _Atomic bool describing;    /* one thread at a time */
    _Atomic int64_t references; /* how often the program must still free it */
    uint64_t holds;             /* the table, a freeing call and each request hold the record */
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
    uint64_t (*predefined_value)(size_t index); /* of a constant of its type, or FTR_ABSENT */
    struct ftr_mpi_handle *none; /* stands for an argument with no value; never NULL */

    /* All optional. learn() asks the library for the facts, describe() puts them in the event, and
     * dispose() frees what the record owns. */
    void (*learn)(struct ftr_mpi_handle *handle);
    void (*describe)(struct ftr_thread *thread, const struct ftr_mpi_handle *handle);
    void (*dispose)(struct ftr_mpi_handle *handle);
    bool describes_predefined; /* predefined handles get a `handle` event too */
    bool silent;               /* no handle of this kind gets one */

    _Atomic bool predefined; /* the records of the predefined handles exist */
    struct ftr_mpi_handle *_Atomic cache[1 << FTR_MPI_CACHE_BITS];
};

/* Defines ftr_mpi_kind_NAME, whose records are struct ftr_mpi_NAME. */
#define FTR_MPI_KIND(NAME, ...)                                                                    \
    static struct ftr_mpi_##NAME no_##NAME = {.handle.base.name = FTR_ABSENT};                     \
    struct ftr_mpi_kind ftr_mpi_kind_##NAME = {.factory.type = &ftr_mpi_type_##NAME,               \
                                               .factory.record_size =                              \
                                                   sizeof(struct ftr_mpi_##NAME),                  \
                                               .predefined_value = ftr_mpi_predefined_##NAME,      \
                                               .none = &no_##NAME.handle,                          \
                                               __VA_ARGS__}

#define FTR_MPI_NULL_NAME ((uint64_t)-1)

/* False for a predefined handle, and for the record that stands for no handle. */
FTR_INLINE bool ftr_mpi_is_freeable(const struct ftr_mpi_handle *handle)
{
    return (int64_t)handle->base.name > 0;
}

/* Which bytes a buffer covers. */
#pragma once

#include "mpi/objects/datatype.h"

/* One buffer of a call, as its arguments give it. */
struct ftr_check_buffer {
    bool present;
    bool may_be_read; /* it is received into, but also holds what this rank sends */
    const void *address;
    int64_t count;
    MPI_Datatype type;

    /* Where each peer has a part of its own. */
    struct ftr_mpi_ints counts, displacements;
    const MPI_Datatype *types;
};

/* Runs of bytes in the order of the data. Runs may be missing, but each is surely covered. */
struct ftr_layout {
    struct ftr_byte_run {
        uintptr_t start, end;
    } * runs;
    size_t count, capacity;
    uint64_t bytes;
    bool is_partial;
    bool is_scattered; /* displacements were given, so runs may lie in different allocations */
};

/* Free `runs` afterwards. */
struct ftr_layout ftr_layout_of(struct ftr_thread *thread, const struct ftr_check_buffer *buffer);

/* The runs of the data from byte `first` up to byte `end`. */
struct ftr_layout ftr_layout_slice(const struct ftr_layout *layout, uint64_t first, uint64_t end);

/* The run that holds that byte of the data, which must be below `bytes`, and its address. */
const struct ftr_byte_run *ftr_layout_locate(const struct ftr_layout *layout, uint64_t position,
                                             uintptr_t *address);

bool ftr_layout_overlaps(const struct ftr_layout *layout, uintptr_t start, uintptr_t end);

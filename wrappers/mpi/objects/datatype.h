/* Datatypes: their size, bounds and type signature. */
#pragma once

#include "mpi/arguments.h"

struct ftr_mpi_signature_run {
    uint64_t type, count;
};

/* One element of a datatype is these runs, as often as fills its size. */
struct ftr_mpi_signature {
    struct ftr_mpi_signature_run *runs;
    size_t run_count;
    int64_t bytes; /* of one pass through the runs; 0 if that is the whole element */
    bool known, cut;
};

struct ftr_mpi_datatype {
    struct ftr_mpi_handle handle;
    MPI_Count size, lb, extent, true_lb, true_extent;
    struct ftr_mpi_signature signature;
};

extern FTR_LOCAL struct ftr_mpi_kind ftr_mpi_kind_datatype;

/* The signature of a new datatype that is made of one other, or of blocks of several. */
void ftr_mpi_datatype_repeat(struct ftr_mpi_datatype *type, const struct ftr_mpi_datatype *old);
void ftr_mpi_datatype_join(struct ftr_thread *thread, struct ftr_mpi_datatype *type,
                           struct ftr_mpi_ints lengths, const MPI_Datatype *types);

/* Sizes in bytes, as words: FTR_ABSENT if unknown. */

FTR_INLINE uint64_t ftr_mpi_bytes(int64_t count, const struct ftr_mpi_datatype *type)
{
    int64_t bytes;
    if (FTR_LIKELY(count >= 0 && type->handle.known &&
                   !__builtin_mul_overflow(count, type->size, &bytes)))
        return (uint64_t)bytes;
    return count ? FTR_ABSENT : 0;
}

uint64_t ftr_mpi_bytes_of_each(struct ftr_thread *thread, struct ftr_mpi_ints counts,
                               const MPI_Datatype *types);

FTR_INLINE uint64_t ftr_mpi_add_bytes(uint64_t left, uint64_t right)
{
    return left == FTR_ABSENT ? right : right == FTR_ABSENT ? left : left + right;
}

/* How many entries MPI_Type_get_contents gives; only for a datatype that it has just accepted. */
struct ftr_mpi_envelope {
    MPI_Count integers, addresses, large_counts, datatypes;
};

struct ftr_mpi_envelope ftr_mpi_envelope(MPI_Datatype type);

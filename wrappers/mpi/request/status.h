/* Statuses. */
#pragma once

#include "mpi/library.h"

/* The words of ftr_mpi_type_status. */
struct ftr_mpi_status {
    uint64_t source, tag, bytes, error, cancelled;
};

#define FTR_MPI_NO_STATUS                                                                          \
    ((struct ftr_mpi_status){FTR_ABSENT, FTR_ABSENT, FTR_ABSENT, FTR_ABSENT, FTR_ABSENT})

/* MPI fills only the fields that suit the operation, so only those are read. */

FTR_INLINE struct ftr_mpi_status ftr_mpi_bare_status(int error)
{
    return (struct ftr_mpi_status){FTR_ABSENT, FTR_ABSENT, FTR_ABSENT, (uint64_t)error, false};
}

FTR_INLINE struct ftr_mpi_status ftr_mpi_transfer_status(const MPI_Status *status, int error)
{
    struct ftr_mpi_status seen = ftr_mpi_bare_status(error);
    seen.bytes = FTR_MPI_STATUS_BYTES(status);
    return seen;
}

FTR_INLINE struct ftr_mpi_status ftr_mpi_message_status(const MPI_Status *status, int error)
{
    struct ftr_mpi_status seen = ftr_mpi_transfer_status(status, error);
    seen.source = (uint64_t)status->MPI_SOURCE;
    seen.tag = (uint64_t)status->MPI_TAG;
    return seen;
}

void ftr_mpi_put_seen(struct ftr_thread *thread, const struct ftr_mpi_status *seen);

/* A status that the program passes in. */
void ftr_mpi_put_status(struct ftr_thread *thread, const MPI_Status *status);

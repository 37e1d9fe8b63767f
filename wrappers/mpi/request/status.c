#include "mpi/request/status.h"

void ftr_mpi_put_seen(struct ftr_thread *thread, const struct ftr_mpi_status *seen)
{
    const uint64_t words[] = {seen->source, seen->tag, seen->bytes, seen->error, seen->cancelled};
    ftr_put_struct(thread, &ftr_mpi_type_status, words);
}

void ftr_mpi_put_status(struct ftr_thread *thread, const MPI_Status *status)
{
    if (!status || status == MPI_STATUS_IGNORE) {
        ftr_put_null(thread);
        return;
    }
    struct ftr_mpi_status seen = ftr_mpi_message_status(status, MPI_SUCCESS);
    seen.error = seen.cancelled = FTR_ABSENT;
    ftr_mpi_put_seen(thread, &seen);
}

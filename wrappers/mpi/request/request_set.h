/* Long arrays of requests that a loop passes again and again, as to MPI_Waitany.
 *
 * A request set keeps a copy of the array and holds its records from one call to the next. A call
 * then looks only at the entries that differ, and records only which requests came and went. Any
 * other call may take a record from a set, which looks at that entry again. */
#pragma once

#include "mpi/request/completion.h"

enum {
    FTR_MPI_SHORT_ARRAY = 64 /* an array of up to so many requests is always recorded whole */
};

struct ftr_mpi_wait *ftr_mpi_set_begin(struct ftr_thread *thread, const MPI_Request *requests,
                                       int count);
void ftr_mpi_set_put(const struct ftr_wrapped *call, struct ftr_mpi_request_set *set);
void ftr_mpi_set_end(struct ftr_thread *thread, struct ftr_mpi_request_set *set);

/* As those of completion.h, followed by `requests_completed`. */
bool ftr_mpi_set_complete_any(struct ftr_thread *thread, struct ftr_mpi_wait *wait, int error,
                              const int *flag, const int *index);
bool ftr_mpi_set_complete_all(struct ftr_thread *thread, struct ftr_mpi_wait *wait, int error,
                              const int *flag);
bool ftr_mpi_set_complete_some(struct ftr_thread *thread, struct ftr_mpi_wait *wait, int error,
                               const int *count, const int *indices);

/* These three serve an array of any length. */

FTR_INLINE struct ftr_mpi_wait *ftr_mpi_array_begin(struct ftr_thread *thread,
                                                    const MPI_Request *requests, int count)
{
    return count > FTR_MPI_SHORT_ARRAY ? ftr_mpi_set_begin(thread, requests, count)
                                       : ftr_mpi_wait_begin(thread, requests, count);
}

/* Puts all entry values, from `array_of_requests` to `requests_removed`. */
FTR_INLINE void ftr_mpi_put_array(const struct ftr_wrapped *call, const struct ftr_mpi_wait *wait)
{
    if (wait->set) {
        ftr_mpi_set_put(call, wait->set);
    } else {
        ftr_mpi_put_requests(call->thread, wait);
        ftr_mpi_put_awaits(call->thread, wait);
    }
}

FTR_INLINE void ftr_mpi_array_end(struct ftr_thread *thread, struct ftr_mpi_wait *wait)
{
    if (wait->set)
        ftr_mpi_set_end(thread, wait->set);
    else
        ftr_mpi_wait_end(thread, wait);
}

/* The calls that may complete, restart or free requests. Their records are taken before the call,
 * which overwrites the handles. */
#pragma once

#include "mpi/request/request_table.h"
#include "mpi/request/status.h"

/* One request of the call. */
struct ftr_mpi_awaited {
    struct ftr_mpi_request *request;
    uint64_t name, posted_by; /* of the request, when the call began */
    uint64_t completed;       /* entry k of `completes`, whichever request that is */
};

/* The state of one such call. It belongs to the thread and the depth of call, not to the stack, so
 * the next call can give its records back after a longjmp or an exception. */
struct ftr_mpi_wait {
    const MPI_Request *requests;
    int count;      /* 0 if the array cannot be read */
    int active;     /* how many of them are active, or of unknown origin */
    bool readable;  /* the program's array is not NULL, and there is room for it */
    bool open;      /* the call is in progress, or never returned */
    bool peeking;   /* the call reports completion but leaves the requests active */
    bool unchanged; /* the last call at this depth had the same requests and operations */
    struct ftr_mpi_request_set *set; /* if it belongs to one */
    uint64_t first_name, first_posted_by;
    MPI_Status *statuses;          /* the program's, or stand-ins; NULL if there are none */
    const int *indices, *outcount; /* the program's, in the `any` and `some` forms */

    int capacity;
    struct ftr_mpi_awaited *awaited;
    MPI_Status *own_statuses;
    MPI_Status own_status;
};

/* What a thread's `mpi` points to. */
struct ftr_mpi_waits {
    struct ftr_mpi_wait by_depth[FTR_MAX_DEPTH + 1];
    struct ftr_mpi_wait *latest_long; /* that of the request set which was last used, or NULL */
};

struct ftr_mpi_wait *ftr_mpi_wait_begin_anew(struct ftr_thread *thread, const MPI_Request *requests,
                                             int count);
void ftr_mpi_wait_release(struct ftr_thread *thread, struct ftr_mpi_wait *wait);

FTR_INLINE void ftr_mpi_wait_give_back(struct ftr_mpi_wait *wait, struct ftr_mpi_request *request)
{
    if (FTR_LIKELY(atomic_load_explicit(&request->taker, memory_order_relaxed) == wait))
        atomic_store_explicit(&request->taker, NULL, memory_order_release);
}

/* Takes the last call's records again, if they stand for the same operations. Otherwise the wait is
 * left open, so that those which were taken are given back. */
FTR_INLINE bool ftr_mpi_wait_retake(struct ftr_mpi_wait *wait, const MPI_Request *address,
                                    int count)
{
    wait->open = true;
    const struct ftr_mpi_awaited *each = wait->awaited;
    for (int i = 0; i < count; i++, each++, address++) {
        struct ftr_mpi_request *request = each->request;
        if (*address == ftr_mpi_request_null) {
            if (FTR_UNLIKELY(request != &ftr_mpi_null_request))
                return false;
        } else if (FTR_UNLIKELY(request->address != address) ||
                   FTR_UNLIKELY(!ftr_mpi_table_try(request, *address, wait)) ||
                   FTR_UNLIKELY(request->base.name != each->name) ||
                   FTR_UNLIKELY(request->posted_by != each->posted_by)) {
            return false;
        }
    }
    wait->peeking = false;
    wait->statuses = NULL;
    return true;
}

/* These two bracket the call. What is inline serves a loop that tests the same requests. */

FTR_INLINE struct ftr_mpi_wait *ftr_mpi_wait_begin(struct ftr_thread *thread,
                                                   const MPI_Request *requests, int count)
{
    struct ftr_mpi_waits *waits = thread->mpi;
    if (FTR_LIKELY(waits) && FTR_LIKELY(thread->top == thread->frames)) {
        struct ftr_mpi_wait *wait = waits->by_depth;
        if (FTR_LIKELY(wait->unchanged) && FTR_LIKELY(!wait->open) &&
            FTR_LIKELY(wait->count == count) && FTR_LIKELY(wait->requests == requests) &&
            ftr_mpi_wait_retake(wait, requests, count))
            return wait;
    }
    return ftr_mpi_wait_begin_anew(thread, requests, count);
}

FTR_INLINE void ftr_mpi_wait_end(struct ftr_thread *thread, struct ftr_mpi_wait *wait)
{
    const struct ftr_mpi_awaited *each = wait->awaited;
    const MPI_Request *address = wait->requests;
    for (int left = wait->count; left; left--, each++, address++) {
        if (FTR_LIKELY(*address != ftr_mpi_request_null)) {
            ftr_mpi_wait_give_back(wait, each->request);
        } else if (each->request != &ftr_mpi_null_request) {
            ftr_mpi_wait_release(thread, wait);
            return;
        }
    }
    wait->open = false;
}

/* Says, once for each site, that the call may have completed another request with this value. */
void ftr_mpi_announce_guess(struct ftr_thread *thread, MPI_Request value);

/* These give what to pass to MPI in place of a status that the program ignores. */

FTR_INLINE MPI_Status *ftr_mpi_wait_status(struct ftr_mpi_wait *wait, MPI_Status *status)
{
    return wait->statuses = status == MPI_STATUS_IGNORE ? &wait->own_status : status;
}

FTR_INLINE MPI_Status *ftr_mpi_wait_statuses(struct ftr_mpi_wait *wait, MPI_Status *statuses)
{
    if (statuses != MPI_STATUSES_IGNORE)
        return wait->statuses = statuses;
    wait->statuses = wait->count ? wait->own_statuses : NULL;
    return wait->statuses ? wait->statuses : statuses;
}

FTR_INLINE bool ftr_mpi_wait_ignores_statuses(const struct ftr_mpi_wait *wait)
{
    return wait->statuses && wait->statuses == wait->own_statuses;
}

/* That of the thread's innermost call, or NULL if it is no wait or test. */
const struct ftr_mpi_wait *ftr_mpi_wait_in_progress(const struct ftr_thread *thread);

void ftr_mpi_put_requests(struct ftr_thread *thread, const struct ftr_mpi_wait *wait);
void ftr_mpi_put_awaits(struct ftr_thread *thread, const struct ftr_mpi_wait *wait);

/* For MPI_Start and MPI_Request_free. */
uint64_t ftr_mpi_wait_bytes(const struct ftr_mpi_wait *wait);
void ftr_mpi_wait_started(const struct ftr_wrapped *call, struct ftr_mpi_wait *wait);
void ftr_mpi_wait_freed(struct ftr_mpi_wait *wait);

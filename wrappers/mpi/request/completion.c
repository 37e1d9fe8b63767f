#include "mpi/request/completion.h"

#include "mpi/errors/class.h"

static bool was_cancelled(const struct ftr_mpi_request *request, MPI_Status *status)
{
    int cancelled = 0;
    if (FTR_UNLIKELY(request->cancelling))
        PMPI(Test_cancelled)(status, &cancelled);
    return cancelled;
}

/* Some releases leave the status of MPI_Isendrecv unfilled, so the arguments are used. */
static struct ftr_mpi_status exchange_status(const struct ftr_mpi_request *request, int error)
{
    struct ftr_mpi_status seen = ftr_mpi_bare_status(error);
    if (request->source != MPI_ANY_SOURCE)
        seen.source = (uint64_t)request->source;
    if (request->recv_tag != MPI_ANY_TAG)
        seen.tag = (uint64_t)request->recv_tag;
    return seen;
}

FTR_INLINE struct ftr_mpi_status read_status(const struct ftr_mpi_request *request,
                                             MPI_Status *status, int error)
{
    struct ftr_mpi_status seen = ftr_mpi_bare_status(error);
    if (FTR_UNLIKELY(error && error != MPI_ERR_TRUNCATE))
        return seen;
    if (was_cancelled(request, status)) {
        seen.cancelled = true;
        return seen;
    }
    if (request->traits & FTR_MPI_RECEIVES)
        return request->traits & FTR_MPI_SENDS ? exchange_status(request, error)
                                               : ftr_mpi_message_status(status, error);
    return request->traits & FTR_MPI_TRANSFERS ? ftr_mpi_transfer_status(status, error) : seen;
}

/* Ends the operation of request `index`, if it has one, and adds it to the `done` so far. */
FTR_INLINE struct ftr_mpi_status settle(struct ftr_mpi_wait *wait, int index, MPI_Status *status,
                                        int error, int *done)
{
    if (index < 0 || index >= wait->count || !wait->awaited[index].request->posted_by)
        return FTR_MPI_NO_STATUS;
    struct ftr_mpi_request *request = wait->awaited[index].request;
    struct ftr_mpi_status seen = read_status(request, status, error);
    wait->awaited[(*done)++].completed = request->posted_by;
    if (wait->peeking)
        return seen;
    request->posted_by = 0;
    if (seen.cancelled)
        ftr_mpi_request_count_sent(request, -1);
    else if (request->comm)
        ftr_mpi_count_received(request->comm, seen.source, seen.tag);
    return seen;
}

FTR_INLINE bool put_completes(struct ftr_thread *thread, const struct ftr_mpi_wait *wait, int done)
{
    if (done)
        FTR_PUT_WORDS(thread, FTR_TYPE(UINT), done, i, wait->awaited[i].completed);
    return done;
}

static bool complete_single(struct ftr_thread *thread, struct ftr_mpi_wait *wait, int error,
                            const int *flag, int index)
{
    if (!wait->statuses || (error ? !ftr_mpi_operation_failed(error) : flag && !*flag))
        return false;
    int done = 0;
    struct ftr_mpi_status seen = settle(wait, index, wait->statuses, error, &done);
    if (done)
        ftr_mpi_put_seen(thread, &seen);
    return put_completes(thread, wait, done);
}

bool ftr_mpi_complete_one(struct ftr_thread *thread, struct ftr_mpi_wait *wait, int error,
                          const int *flag)
{
    return complete_single(thread, wait, error, flag, 0);
}

bool ftr_mpi_complete_any(struct ftr_thread *thread, struct ftr_mpi_wait *wait, int error,
                          const int *flag, const int *index)
{
    return complete_single(thread, wait, error, flag, index ? *index : -1);
}

/* Most are of a send, which tells nothing, or of a receive that went well. */
FTR_INLINE uint8_t *add_status(uint8_t *at, struct ftr_mpi_status seen)
{
    if (seen.source == FTR_ABSENT && seen.tag == FTR_ABSENT && seen.bytes == FTR_ABSENT)
        at = ftr_array_add(ftr_array_add(ftr_array_add(at, FTR_ABSENT), FTR_ABSENT), FTR_ABSENT);
    else
        at = ftr_array_add(ftr_array_add(ftr_array_add(at, seen.source), seen.tag), seen.bytes);
    if (FTR_LIKELY(!seen.error && !seen.cancelled))
        return ftr_array_add(ftr_array_add(at, MPI_SUCCESS), false);
    return ftr_array_add(ftr_array_add(at, seen.error), seen.cancelled);
}

/* Status k is that of request indices[k], or without indices of request k. */
static bool complete_several(struct ftr_thread *thread, struct ftr_mpi_wait *wait, int error,
                             int count, const int *indices)
{
    int done = 0;
    /* Open MPI notes a failure in the status even when it overlooks it. */
    bool has_errors = error || (FTR_MPI_OPENMPI && ftr_mpi_wait_ignores_statuses(wait));
    uint8_t *at = ftr_array_begin(thread, &ftr_mpi_type_status, (size_t)count,
                                  sizeof(struct ftr_mpi_status) / sizeof(uint64_t));
    for (int i = 0; i < count; i++) {
        MPI_Status *status = &wait->statuses[i];
        int own_error = has_errors && FTR_UNLIKELY(status->MPI_ERROR)
                            ? ftr_mpi_error_class(status->MPI_ERROR)
                            : MPI_SUCCESS;
        struct ftr_mpi_status seen = FTR_MPI_NO_STATUS;
        /* MPICH frees those after a failed one if the program ignores the statuses. */
        if (own_error == MPI_ERR_PENDING && (indices || wait->requests[i] != ftr_mpi_request_null))
            seen.error = MPI_ERR_PENDING;
        else
            seen = settle(wait, indices ? indices[i] : i, status, own_error, &done);
        if (FTR_LIKELY(at))
            at = add_status(at, seen);
    }
    if (at)
        ftr_array_end(thread, at);
    return put_completes(thread, wait, done);
}

static bool has_statuses(const struct ftr_mpi_wait *wait, int error)
{
    return (!error || error == MPI_ERR_IN_STATUS) && wait->readable &&
           (wait->statuses || !wait->count);
}

bool ftr_mpi_complete_all(struct ftr_thread *thread, struct ftr_mpi_wait *wait, int error,
                          const int *flag)
{
    if (!has_statuses(wait, error) || (!error && flag && !*flag))
        return false;
    return complete_several(thread, wait, error, wait->count, NULL);
}

bool ftr_mpi_complete_some(struct ftr_thread *thread, struct ftr_mpi_wait *wait, int error,
                           const int *count, const int *indices)
{
    return has_statuses(wait, error) && count && indices && *count >= 0 && *count <= wait->count &&
           complete_several(thread, wait, error, *count, indices);
}

/* Requests and their operations. */
#pragma once

#include "mpi/comm/traffic.h"

enum ftr_mpi_request_trait {
    FTR_MPI_PERSISTENT = 1,
    FTR_MPI_SENDS = 2,
    FTR_MPI_RECEIVES = 4,
    FTR_MPI_COUNTED = 8,    /* in its communicator's traffic */
    FTR_MPI_TRANSFERS = 16, /* its status has a size, but no source or tag */
    FTR_MPI_UNTRACKED = 32, /* the record only counts duplicates that were given up */
};

enum {
    FTR_MPI_REQUEST_WORDS = 15
};

struct ftr_mpi_request {
    struct ftr_handle base;

    /* For request_table.c. */
    MPI_Request value;                   /* the null request once it is out of the table */
    const MPI_Request *address;          /* where MPI stored it; NULL once overwritten */
    const void *_Atomic taker;           /* the wait that is using it, or its request set */
    const struct ftr_thread *maker;      /* only ever compared */
    struct ftr_mpi_request *next, *prev; /* among its duplicates */

    const struct ftr_function *function; /* that made it; NULL if that was not seen */
    uint8_t traits;
    bool cancelling;
    bool is_guess; /* the program may have meant a duplicate of it */
    uint32_t posted_at;
    uint64_t posted_by; /* 0 while inactive */
    uint64_t since, starts, bytes;
    struct ftr_mpi_comm *comm; /* held, if FTR_MPI_COUNTED */
    int dest, send_tag, source, recv_tag;
    uint64_t words[FTR_MPI_REQUEST_WORDS]; /* the entry words of the call that made it */

    /* These are not zeroed. */
    int position, former_position; /* for request_set.c */
    uint64_t untracked;            /* with FTR_MPI_UNTRACKED: how many requests it stands for */
};

extern FTR_LOCAL struct ftr_factory ftr_mpi_requests;
extern FTR_LOCAL MPI_Request ftr_mpi_request_null;

/* The records of the null request and of no request at all. Writes to them mean nothing. */
extern FTR_LOCAL struct ftr_mpi_request ftr_mpi_null_request, ftr_mpi_no_request;

void ftr_mpi_requests_start(void);
void ftr_mpi_report_request_leaks(struct ftr_thread *thread);

FTR_INLINE void ftr_mpi_request_post(struct ftr_mpi_request *request,
                                     const struct ftr_wrapped *call)
{
    request->posted_by = call->recorded.id;
    request->posted_at = call->site->number;
    request->since = call->recorded.frame->entered;
}

/* Makes a record for the wrapper to fill and publish. */
FTR_INLINE struct ftr_mpi_request *ftr_mpi_request_new(const struct ftr_wrapped *call,
                                                       uint8_t traits, const uint64_t *words,
                                                       size_t word_count)
{
    struct ftr_mpi_request *request = (struct ftr_mpi_request *)ftr_handle_new_hot(
        call->thread, &ftr_mpi_requests, offsetof(struct ftr_mpi_request, words));
    if (FTR_UNLIKELY(!request))
        return &ftr_mpi_no_request;
    request->base.made_by = call->recorded.id;
    request->base.site = call->site->number;
    request->function = call->site->function;
    request->traits = traits;
    if (word_count > FTR_MPI_REQUEST_WORDS)
        word_count = FTR_MPI_REQUEST_WORDS;
    memcpy(request->words, words, word_count * sizeof *words);
    if (!(traits & FTR_MPI_PERSISTENT))
        ftr_mpi_request_post(request, call);
    return request;
}

FTR_INLINE void ftr_mpi_request_uses(struct ftr_mpi_request *request, struct ftr_mpi_comm *comm)
{
    if (ftr_mpi_is_freeable(&comm->handle))
        ftr_mpi_hold(&comm->handle);
    request->comm = comm;
}

/* Counts the message that it sends, if any; with -1, takes that back. */
FTR_INLINE void ftr_mpi_request_count_sent(const struct ftr_mpi_request *request, int messages)
{
    if (request->comm && request->traits & FTR_MPI_SENDS)
        ftr_mpi_count_sent(request->comm, request->dest, request->send_tag, messages);
}

/* Follows requests for the checks: which of them complete, and the buffers of persistent ones.
 * These take the checks' lock themselves, but for ftr_check_prepare(). */
#pragma once

#include "mpi/check/operations.h"

/* Those requests of a call that may have checked operations, as they were before it. */
struct ftr_check_awaited {
    int count;
    struct {
        int index;
        MPI_Request handle;
    } requests[32];
};

void ftr_check_await(struct ftr_check_awaited *awaited, const MPI_Request *requests, int count);

/* With NULL for `indices`, a `count` above 0 stands for all. After an error, pass that. */
void ftr_check_completed(const struct ftr_check_awaited *awaited, int count, const int *indices);

/* From here on the program may know by other means that the operation is over. */
void ftr_check_let_go(const MPI_Request *request, bool is_freed);

/* Keeps a buffer of a persistent request, and takes the layout. */
void ftr_check_prepare(MPI_Request request, struct ftr_layout layout, uintptr_t base,
                       enum ftr_buffer_use use, int partitions);

/* Around the call that starts them, since MPI may replace a request. Pass on the result. */
void *ftr_check_starting(const MPI_Request *requests, int count);
void ftr_check_started(void *starting, const MPI_Request *requests, bool is_checked);

/* Before these partitions are marked ready, when another thread may complete the request. */
void ftr_check_ready(MPI_Request request, int first, int last);

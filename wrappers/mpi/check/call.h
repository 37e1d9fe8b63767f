/* --check. Its generated functions take the place of the real ones that the wrappers call, so a
 * run without it executes none of this. Each has this shape:
 *
 *     struct ftr_check_call check;
 *     if (ftr_check_begin(&check, "MPI_Isend")) {
 *         check.send = ...;
 *         ftr_check_buffers(&check);
 *     }
 *     int ret = real(...);
 *     if (!ret)
 *         ftr_check_posted(&check, ...);
 *     ftr_check_end(&check);
 *
 * Operations begin only in calls that are recorded, but any call may end them. */
#pragma once

#include "mpi/check/requests.h"
#include "mpi/check/state.h"
#include "mpi/comm/comm.h"

struct ftr_check_call {
    struct ftr_thread *thread; /* NULL unless this is the call that the thread is recording */
    struct ftr_check_site *site;
    uint64_t turn; /* how many calls the site has had */
    bool is_due;
    struct ftr_check_buffer send, recv;
};

/* Generated. Puts the checking functions in place. */
void ftr_check_install(void);

bool ftr_check_is_wanted(void);

bool ftr_check_begin(struct ftr_check_call *check, const char *function);
void ftr_check_buffers(struct ftr_check_call *check);

/* The call may have ordered accesses to windows, so those are watched anew. */
void ftr_check_end(const struct ftr_check_call *check);

/* After a call that succeeded. */
void ftr_check_posted(struct ftr_check_call *check, struct ftr_completer completer);
void ftr_check_prepared(struct ftr_check_call *check, MPI_Request request, int partitions);
void ftr_check_accessed(const struct ftr_check_call *check, MPI_Win win, MPI_Aint displacement);
void ftr_check_window_made(const struct ftr_check_call *check, MPI_Win win);
void ftr_check_attached(const struct ftr_check_call *check, MPI_Win win, const void *base,
                        MPI_Aint size);

/* The operations on a window or a file are complete at this rank. */
void ftr_check_synchronised(uint64_t object, int target);

/* Before the call. With NULL for `base`, the window is freed. */
void ftr_check_detaching(MPI_Win win, const void *base);
void ftr_check_finalizing(void);

/* False if a neighbour is MPI_PROC_NULL, whose part of a buffer MPI leaves alone. */
bool ftr_check_has_all_neighbours(const struct ftr_mpi_comm *comm);

/* Where the wrappers meet the error handlers of errhandler*.c. */
#pragma once

#include "mpi/library.h"
#include "record/runtime/thread.h"

/* Called after ftr_returned() with each result other than MPI_SUCCESS. */
void ftr_mpi_error_returned(struct ftr_thread *thread, int code);

/* A request of the wait or test in progress. */
struct ftr_mpi_awaited {
    uint64_t name;                       /* a word of ftr_mpi_type_request */
    const struct ftr_function *function; /* that made it; NULL if unknown */
    uint64_t posted_by;                  /* the id of the posting call; 0 if inactive */
    uint32_t posted_at, made_at;         /* site numbers */
    const MPI_Request *request;          /* the program's variable, as MPI has left it so far */
    const MPI_Status *status; /* its status in MPI_Wait, MPI_Test and their `all` forms, or NULL */
};

/* Describes request number `index` of this thread's innermost call. False past the last one, and
 * if that call is no wait or test. A null request has the name -1. */
bool ftr_mpi_awaited(struct ftr_thread *thread, size_t index, struct ftr_mpi_awaited *awaited);

/* Entry `number` of the indices that a wait or test for any or some has stored, or -1 past the
 * last. `status` becomes that entry's, or NULL in the `any` forms. Not for a call that MPI has
 * refused. */
long ftr_mpi_awaited_result(struct ftr_thread *thread, int number, const MPI_Status **status);

/* The words for ftr_mpi_type_comm and its like, also while the handle is being freed. */
uint64_t ftr_mpi_comm_name(struct ftr_thread *thread, MPI_Comm comm);
uint64_t ftr_mpi_win_name(struct ftr_thread *thread, MPI_Win win);
uint64_t ftr_mpi_file_name(struct ftr_thread *thread, MPI_File file);
uint64_t ftr_mpi_session_name(struct ftr_thread *thread, MPI_Session session);

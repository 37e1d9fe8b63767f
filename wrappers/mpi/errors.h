/* Where the wrappers meet the error handlers of errhandler*.c. */
#pragma once

#include "mpi/library.h"
#include "record/thread.h"

/* Called after the real call succeeded and the handle got its name, while wrapped calls pass
 * through. The result of MPI_Comm_idup is announced when its request completes. Objects that MPI
 * makes for itself are not announced. `parent` may be MPI_COMM_NULL. */
void ftr_mpi_errors_watch_world(struct ftr_thread *thread); /* after MPI_Init, MPI_Init_thread */
void ftr_mpi_errors_watch_comm(struct ftr_thread *thread, MPI_Comm comm, MPI_Comm parent);
void ftr_mpi_errors_watch_win(struct ftr_thread *thread, MPI_Win win);
void ftr_mpi_errors_watch_file(struct ftr_thread *thread, MPI_File file);
void ftr_mpi_errors_watch_session(struct ftr_thread *thread, MPI_Session session);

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

/* The words for ftr_mpi_type_comm and its like, also while the handle is being freed. */
uint64_t ftr_mpi_comm_name(struct ftr_thread *thread, MPI_Comm comm);
uint64_t ftr_mpi_win_name(struct ftr_thread *thread, MPI_Win win);
uint64_t ftr_mpi_file_name(struct ftr_thread *thread, MPI_File file);
uint64_t ftr_mpi_session_name(struct ftr_thread *thread, MPI_Session session);

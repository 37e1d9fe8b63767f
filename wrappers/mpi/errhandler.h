/* What the errhandler*.c files share. */
#pragma once

#include "mpi/library.h"
#include "record/thread.h"

/* The longest MPI_MAX_ERROR_STRING of any library that shares a backend. */
enum {
    FTR_MPI_MAX_MESSAGE = 4096
};

/* Whether MPI is running, so that it may be asked about an error code. */
bool ftr_mpi_errors_can_be_asked_about(void);
bool ftr_mpi_world_has_started(void); /* and not ended; known also when nothing is recorded */

/* Whether the error being raised came from one of fitrace's own questions, which the program must
 * not hear of. */
bool ftr_mpi_error_is_ours(void);

/* Writes the `error` event for the call in progress, once. A fatal error is printed too. */
void ftr_mpi_error_report(int code, bool fatal);

/* Fatal errors end the process inside MPI, so each family of libraries needs a way to see them
 * first. Each does nothing on the other family. */
void ftr_mpi_redirect_fatal_handlers(void);
void ftr_mpi_stand_in_on_world(void);
void ftr_mpi_stand_in_on_session(MPI_Session session);
void ftr_mpi_stand_ins_forget(void); /* once MPI has stopped */

bool ftr_mpi_is_mpich_family(void);
bool ftr_mpi_mpich_prefers_self(void); /* to MPI_COMM_WORLD, for an object with no handler */
void ftr_mpi_mpich_die(MPI_Comm comm, int code); /* MPI_COMM_NULL ends this process alone */
void ftr_mpi_mpich_abort(MPI_Comm comm, int class);

/* Has the wrapper of the call in progress abort once MPI has returned. False if there is none. */
bool ftr_mpi_abort_on_return(MPI_Comm comm, int class);

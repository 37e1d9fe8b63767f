/* What the errhandler*.c files share. */
#pragma once

#include "mpi/library.h"
#include "record/runtime/thread.h"

/* The longest MPI_MAX_ERROR_STRING of any library that shares a backend. */
enum {
    FTR_MPI_MAX_MESSAGE = 4096
};

/* Whether MPI is running, so that it may be asked about an error code. */
bool ftr_mpi_errors_can_be_asked_about(void);

/* Whether the error being raised came from one of fitrace's own questions, which the program must
 * not hear of. */
bool ftr_mpi_error_is_ours(void);

/* Writes the `error` event for the call in progress, once. A fatal error is printed too.
 * `printed` is what MPI has said of the error, or NULL to ask it. */
void ftr_mpi_error_report(int code, bool fatal, const char *printed);

/* Fatal errors end the process inside MPI, so each family of libraries needs a way to see them
 * first. Each does nothing on the other family. */
void ftr_mpi_redirect_fatal_handlers(void);
void ftr_mpi_watch_mpich_errors(void);

/* The `error` event. */
#pragma once

#include "mpi/world.h"

/* The longest MPI_MAX_ERROR_STRING of any library that shares a backend. */
enum {
    FTR_MPI_MAX_MESSAGE = 4096
};

/* Whether the error being raised came from a call that fitrace itself made. The program's handlers
 * must not run for it. */
bool ftr_mpi_error_is_ours(void);

/* For an error handler: writes the event for the call in progress, once. A fatal error is printed
 * too. `printed` is what MPI has said of the error, or NULL to ask it. */
void ftr_mpi_error_report(int code, bool fatal, const char *printed);

/* For a wrapper: reports a result other than MPI_SUCCESS, and returns its class. */
int ftr_mpi_failed(struct ftr_thread *thread, int code);

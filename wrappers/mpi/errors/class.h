/* The classes of MPI's error codes. */
#pragma once

#include <stdbool.h>

/* Gives the code itself if MPI cannot be asked. */
int ftr_mpi_error_class(int code);

/* Whether the class says that MPI rejected the arguments, so that nothing took place. */
bool ftr_mpi_refused(int error);

/* Whether a call on requests failed because one of their operations did. */
bool ftr_mpi_operation_failed(int error);

/* Open MPI's header, with what release 5 adds to release 4. */
#pragma once

#define OMPI_OMIT_MPI1_COMPAT_DECLS 0
#define OMPI_WANT_MPI_INTERFACE_WARNING 0
#include <mpi.h>

/* Predefined handles are the addresses of variables; one that the library lacks is NULL. */
#undef OMPI_PREDEFINED_GLOBAL
#define OMPI_PREDEFINED_GLOBAL(type, global) ((type)FTR_MPI_SYMBOL(#global))

#if OMPI_MAJOR_VERSION < 5
typedef struct ompi_instance_t *MPI_Session;
#define MPI_SESSION_NULL OMPI_PREDEFINED_GLOBAL(MPI_Session, ompi_mpi_instance_null)
#define MPI_ERRORS_ABORT OMPI_PREDEFINED_GLOBAL(MPI_Errhandler, ompi_mpi_errors_abort)
#define MPI_ERR_PROC_ABORTED 74
#define MPI_ERR_SESSION 78
#define MPI_ERR_VALUE_TOO_LARGE 79
#endif
#define MPI_COMM_TYPE_HW_UNGUIDED 12
#define MPI_COMM_TYPE_HW_GUIDED 13

#define FTR_MPI_ABI_NAME "openmpi"
#define FTR_MPI_STATUS_BYTES(status) ((uint64_t)(status)->_ucount)

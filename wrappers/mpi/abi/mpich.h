/* The header of MPICH and the libraries that share its ABI, with what later releases add. */
#pragma once

#include <mpi.h>

#define MPI_UNWEIGHTED (*(int *const *)FTR_MPI_SYMBOL("MPI_UNWEIGHTED"))
#define MPI_WEIGHTS_EMPTY (*(int *const *)FTR_MPI_SYMBOL("MPI_WEIGHTS_EMPTY"))

#if MPI_VERSION < 4
typedef int MPI_Session;
#define MPI_SESSION_NULL ((MPI_Session)0x38000000)
#define MPI_ERRORS_ABORT ((MPI_Errhandler)0x54000003)
#endif
#ifndef MPI_BUFFER_AUTOMATIC
#define MPI_BUFFER_AUTOMATIC ((void *)-2)
#define MPI_COMM_TYPE_RESOURCE_GUIDED 4
#endif
#ifndef MPI_ERR_ERRHANDLER
#define MPI_ERR_ERRHANDLER 80
#endif
#ifndef MPI_LOGICAL1
#define MPI_LOGICAL1 ((MPI_Datatype)0x4c000147)
#define MPI_LOGICAL2 ((MPI_Datatype)0x4c000248)
#define MPI_LOGICAL4 ((MPI_Datatype)0x4c000449)
#define MPI_LOGICAL8 ((MPI_Datatype)0x4c00084a)
#define MPI_LOGICAL16 ((MPI_Datatype)0x4c00104b)
#endif

/* Members of enums, which the preprocessor cannot test for. */
#define MPI_COMBINER_VALUE_INDEX 20
#define MPI_T_CB_REQUIRE_NONE 0
#define MPI_T_CB_REQUIRE_MPI_RESTRICTED 1
#define MPI_T_CB_REQUIRE_THREAD_SAFE 2
#define MPI_T_CB_REQUIRE_ASYNC_SIGNAL_SAFE 3
#define MPI_T_SOURCE_ORDERED 0
#define MPI_T_SOURCE_UNORDERED 1

#define FTR_MPI_ABI_NAME "mpich"

/* The lowest bit of the second word says that the operation was cancelled. */
#define FTR_MPI_STATUS_BYTES(status)                                                               \
    ((uint64_t)((unsigned)(status)->count_hi_and_cancelled >> 1) << 32 |                           \
     (unsigned)(status)->count_lo)

/* The header of the standard ABI of MPI 5. */
#pragma once

#include <mpi.h>

#define FTR_MPI_ABI_NAME "abi"

/* The count is private to each library. */
#define FTR_MPI_STATUS_BYTES(status)                                                               \
    ({                                                                                             \
        MPI_Count bytes_ = -1;                                                                     \
        PMPI(Get_count_c)((MPI_Status *)(status), MPI_BYTE, &bytes_);                              \
        bytes_ < 0 ? FTR_ABSENT : (uint64_t)bytes_;                                                \
    })

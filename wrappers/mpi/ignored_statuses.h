/* fitrace passes statuses of its own where the program ignores them. Open MPI's MPI_Waitall and
 * MPI_Testall raise other errors with statuses than without, and these functions undo that. */
#pragma once

#include "mpi/wait.h"

int ftr_mpi_raise_as_if_ignored(const struct ftr_mpi_wait *wait, int result, bool testing);

/* True if the error being raised would have gone unnoticed, so that no handler may run. */
bool ftr_mpi_error_is_overlooked(int code);

/* What the call would have returned untraced. `flag` is NULL for a wait. */
FTR_INLINE int ftr_mpi_result_as_if_ignored(const struct ftr_mpi_wait *wait, int result,
                                            const int *flag)
{
    if (!FTR_MPI_OPENMPI || !ftr_mpi_wait_ignores_statuses(wait) ||
        (result ? result != MPI_ERR_IN_STATUS : flag && !*flag))
        return result;
    for (int i = 0; i < wait->count; i++)
        if (FTR_UNLIKELY(wait->statuses[i].MPI_ERROR))
            return ftr_mpi_raise_as_if_ignored(wait, result, flag);
    return result;
}

/* fitrace passes statuses of its own where the program ignores them. When a request fails, some
 * libraries' MPI_Waitall and MPI_Testall act otherwise with statuses than without, and these
 * functions undo that. */
#pragma once

#include "mpi/errors/own.h"
#include "mpi/request/wait.h"

/* For a running Open MPI. Does nothing on other libraries. */
void ftr_mpi_redirect_wait_all(void);

int ftr_mpi_raise_as_if_ignored(const struct ftr_mpi_wait *wait, bool testing);
void ftr_mpi_free_as_if_ignored(const struct ftr_mpi_wait *wait, int code);

/* What the call would have returned untraced. `flag` is NULL for a wait. */
FTR_INLINE int ftr_mpi_result_as_if_ignored(const struct ftr_wrapped *call,
                                            const struct ftr_mpi_wait *wait, int result,
                                            const int *flag)
{
    if (!ftr_mpi_wait_ignores_statuses(wait))
        return result;
    if (!FTR_MPI_OPENMPI && !flag && FTR_UNLIKELY(ftr_mpi_outcome(call, result)))
        ftr_mpi_free_as_if_ignored(wait, ftr_mpi_outcome(call, result));
    if (!FTR_MPI_OPENMPI || result || (flag && !*flag))
        return result;
    for (int i = 0; i < wait->count; i++)
        if (FTR_UNLIKELY(wait->statuses[i].MPI_ERROR))
            return ftr_mpi_raise_as_if_ignored(wait, flag);
    return result;
}

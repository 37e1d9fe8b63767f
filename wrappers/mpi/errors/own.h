/* What a call's result is after one of the program's own error handlers has run. */
#pragma once

#include "mpi/library.h"

extern FTR_LOCAL _Atomic bool ftr_mpi_a_handler_has_run;
int ftr_mpi_handled_code(uint64_t call_id); /* MPI_SUCCESS if no handler ran in that call */

/* MPICH 5 returns MPI_SUCCESS from a call whose error went to the program's handler, with the
 * outputs unset. This gives the error's code then, and otherwise the result. */
FTR_INLINE int ftr_mpi_outcome(const struct ftr_wrapped *call, int result)
{
    if (!FTR_MPI_OPENMPI && FTR_UNLIKELY(ftr_mpi_a_handler_has_run) && result == MPI_SUCCESS)
        return ftr_mpi_handled_code(call->recorded.id);
    return result;
}

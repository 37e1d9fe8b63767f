/* Since release 4.3, a call of MPICH's whose error went to a handler function returns MPI_SUCCESS.
 * A stand-in that acts for MPI_ERRORS_RETURN therefore leaves the code for the wrapper to return.
 */
#pragma once

#include "mpi/library.h"

extern FTR_MPI_LOCAL _Atomic int ftr_mpi_withheld_count; /* over all threads */

void ftr_mpi_withhold(int code);
int ftr_mpi_take_withheld(int result);

FTR_INLINE int ftr_mpi_result(int result)
{
    if (!FTR_MPI_OPENMPI && FTR_UNLIKELY(ftr_mpi_withheld_count))
        return ftr_mpi_take_withheld(result);
    return result;
}

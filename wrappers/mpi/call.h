/* What an MPI call's result says. */
#pragma once

#include "mpi/library.h"
#include <string.h>

/* MPICH 5 returns MPI_SUCCESS from a call whose error went to the program's handler, with the
 * outputs unset. This gives the error's code then, and otherwise the result. */
extern FTR_LOCAL _Atomic bool ftr_mpi_a_handler_has_run;
int ftr_mpi_handled_code(uint64_t call_id);

FTR_INLINE int ftr_mpi_outcome(const struct ftr_wrapped *call, int result)
{
    if (!FTR_MPI_OPENMPI && FTR_UNLIKELY(ftr_mpi_a_handler_has_run) && result == MPI_SUCCESS)
        return ftr_mpi_handled_code(call->recorded.id);
    return result;
}

/* Reports a result other than MPI_SUCCESS, and returns its class. */
int ftr_mpi_failed(struct ftr_thread *thread, int code);
int ftr_mpi_error_class(int code);

/* Whether the class says that MPI rejected the arguments, so that nothing took place. */
bool ftr_mpi_refused(int error);

/* Whether a call on requests failed because one of their operations did. */
bool ftr_mpi_operation_failed(int error);

FTR_INLINE uint64_t ftr_mpi_real_word(double value)
{
    uint64_t word;
    memcpy(&word, &value, sizeof word);
    return word;
}

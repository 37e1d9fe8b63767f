#include "mpi/errhandler_withheld.h"

#include "mpi/errhandler.h"
#include "record/process.h"

_Atomic int ftr_mpi_withheld_count;
static __thread struct withheld {
    int code; /* MPI_SUCCESS if there is none */
    bool aborts;
    MPI_Comm comm;
} withheld;

static bool withhold(struct withheld error)
{
    /* No wrapper would take the error of an MPIX_ function, and the next call must not. */
    bool unwrapped = ftr_process_is_traced() && (!ftr_self || !ftr_self->top->site);
    if (unwrapped || error.code == MPI_SUCCESS || ftr_mpi_error_is_ours())
        return false;
    ftr_mpi_withheld_count += !withheld.code;
    if (!withheld.aborts)
        withheld = error;
    return true;
}

void ftr_mpi_withhold(int code)
{
    withhold((struct withheld){.code = code});
}

bool ftr_mpi_abort_on_return(MPI_Comm comm, int class)
{
    return withhold((struct withheld){class, true, comm});
}

int ftr_mpi_take_withheld(int result)
{
    struct withheld error = withheld;
    withheld = (struct withheld){0};
    ftr_mpi_withheld_count -= error.code != MPI_SUCCESS;
    if (error.aborts)
        ftr_mpi_mpich_abort(error.comm, error.code);
    return result == MPI_SUCCESS ? error.code : result;
}

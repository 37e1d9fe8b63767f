#include "mpi/call.h"

#include "mpi/caller.h"
#include "mpi/errors.h"
#include "mpi/world.h"
#include <errno.h>

bool ftr_mpi_begin(struct ftr_mpi_call *call, const struct ftr_function *function,
                   struct ftr_mpi_caller caller)
{
    enum ftr_mpi_door door = ftr_mpi_door_of(caller);
    call->thread = ftr_thread_acquire_slowly(caller.stack_and_door - door);
    if (!call->thread)
        return false;
    call->site = ftr_mpi_site(call->thread, function, caller.code, door == FTR_MPI_PROFILING);
    if (!call->site) {
        ftr_thread_release(call->thread);
        return false;
    }
    call->recorded = (struct ftr_call){0};
    call->saved_errno = errno;
    return true;
}

void ftr_mpi_enter(struct ftr_mpi_call *call, const uint64_t *words)
{
    errno = call->saved_errno;
    call->recorded = ftr_enter(call->thread, call->site, words);
}

void ftr_mpi_returned(struct ftr_mpi_call *call, bool fruitless)
{
    ftr_returned(call->thread, call->recorded, fruitless);
    call->saved_errno = errno;
}

void ftr_mpi_leave(struct ftr_mpi_call *call, const uint64_t *words)
{
    ftr_leave(call->thread, call->recorded, words);
    errno = call->saved_errno;
}

int ftr_mpi_error_class(int code)
{
    /* Open MPI's own codes are classes, and it raises an error if asked about a stranger. */
    if (FTR_MPI_OPENMPI || code == MPI_SUCCESS || !ftr_mpi_running())
        return code;
    int class = code;
    PMPI(Error_class)(code, &class);
    return class == MPI_SUCCESS ? code : class;
}

int ftr_mpi_failed(struct ftr_thread *thread, int code)
{
    ftr_mpi_error_returned(thread, code);
    return ftr_mpi_error_class(code);
}

bool ftr_mpi_refused(int error)
{
    return error == MPI_ERR_BUFFER || error == MPI_ERR_COUNT || error == MPI_ERR_TYPE ||
           error == MPI_ERR_COMM || error == MPI_ERR_ROOT || error == MPI_ERR_OP ||
           error == MPI_ERR_ARG || error == MPI_ERR_TOPOLOGY;
}

bool ftr_mpi_operation_failed(int error)
{
    return error != MPI_SUCCESS && error != MPI_ERR_REQUEST && error != MPI_ERR_ARG &&
           error != MPI_ERR_COUNT;
}

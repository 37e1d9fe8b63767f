/* Which failed requests Open MPI reports, by release:
 *
 *                                  with statuses        without
 *     MPI_Waitall  up to 5.0.9     not persistent ones  all
 *                  5.0.10, 5.0.11  all                  none, unless another is still pending
 *     MPI_Testall  5.0.10          none if all failed   all
 */
#include "mpi/ignored_statuses.h"

#include "mpi/errhandler.h"
#include <string.h>

static bool is_release(const char *release)
{
    static const char prefix[] = "Open MPI v";
    char library[MPI_MAX_LIBRARY_VERSION_STRING] = "";
    int length = 0;
    PMPI(Get_library_version)(library, &length);
    char *number = library + strlen(prefix);
    number[strspn(number, "0123456789.")] = '\0';
    return strncmp(library, prefix, strlen(prefix)) == 0 && strcmp(number, release) == 0;
}

static bool is_overlooked(const struct ftr_mpi_wait *wait)
{
    bool truncated = false;
    for (int i = 0; i < wait->count; i++) {
        int error = wait->statuses[i].MPI_ERROR;
        if (error && error != MPI_ERR_TRUNCATE)
            return false;
        truncated |= error == MPI_ERR_TRUNCATE;
    }
    return truncated && (is_release("5.0.10") || is_release("5.0.11"));
}

bool ftr_mpi_error_is_overlooked(int code)
{
    struct ftr_thread *thread = FTR_MPI_OPENMPI && code == MPI_ERR_TRUNCATE ? ftr_self : NULL;
    const struct ftr_mpi_wait *wait = thread ? ftr_mpi_wait_in_progress(thread) : NULL;
    return wait && ftr_mpi_wait_ignores_statuses(wait) &&
           strcmp(thread->top->site->function->name, "MPI_Waitall") == 0 && is_overlooked(wait);
}

int ftr_mpi_raise_as_if_ignored(const struct ftr_mpi_wait *wait, int result, bool testing)
{
    if (result != MPI_SUCCESS) {
        if (testing || !is_overlooked(wait))
            return result;
        ftr_mpi_error_report(result, false);
        return MPI_SUCCESS;
    }
    /* What both functions call after a failure: it frees the request and runs its handler. */
    int (*raise)(int, const MPI_Request *, const char *) =
        ftr_mpi_symbol("ompi_errhandler_request_invoke");
    if (!raise || (testing && !is_release("5.0.10")))
        return result;
    return raise(wait->count, wait->requests, testing ? "MPI_Testall" : "MPI_Waitall")
               ? MPI_ERR_IN_STATUS
               : MPI_SUCCESS;
}

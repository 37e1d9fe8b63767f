/* Which failed requests Open MPI reports, by release:
 *
 *                                  with statuses        without
 *     MPI_Waitall  up to 5.0.9     not persistent ones  all
 *                  5.0.10, 5.0.11  all                  none, unless another is still pending
 *     MPI_Testall  5.0.10          none if all failed   all
 *
 * From MPICH 4.2, MPI_Waitall frees the requests after a failed one only without statuses. */
#include "mpi/request/ignored_statuses.h"

#include "mpi/errors/class.h"
#include "mpi/errors/event.h"
#include <string.h>

/* Open MPI's own, also where the program uses the standard ABI. */
struct openmpi_status {
    int source, tag, error, cancelled;
    size_t size;
};

enum {
    OPENMPI_ERR_PENDING = 19,
    OPENMPI_REQUEST_FUNCTIONS = 8
};

typedef int (*wait_all_function)(size_t count, void *requests, struct openmpi_status *statuses);
static wait_all_function original_wait_all;
static __thread bool overlooked;

static bool is_openmpi_release(const char *release)
{
    static const char prefix[] = "Open MPI v";
    char library[MPI_MAX_LIBRARY_VERSION_STRING] = "";
    int length = 0;
    PMPI(Get_library_version)(library, &length);
    char *number = library + strlen(prefix);
    number[strspn(number, "0123456789.")] = '\0';
    return strncmp(library, prefix, strlen(prefix)) == 0 && strcmp(number, release) == 0;
}

/* Whether a second wait, on what the first has left, gives the answer of a first without statuses.
 * It would not see a persistent request fail, and would query a generalized one again. */
static bool can_wait_again(const struct ftr_mpi_wait *wait, const struct openmpi_status *statuses)
{
    for (int i = 0; i < wait->count; i++) {
        const struct ftr_mpi_request *request = wait->awaited[i].request;
        if (!statuses[i].error)
            continue;
        if (statuses[i].error == OPENMPI_ERR_PENDING ||
            (request->function && ftr_has_word(request->function->roles, "generalized")))
            return false;
        if (request->traits & FTR_MPI_PERSISTENT && !is_openmpi_release("5.0.10") &&
            !is_openmpi_release("5.0.11"))
            return false;
    }
    return true;
}

/* If this fails, MPI_Waitall goes on to free the failed requests and run a handler. */
static int wait_all(size_t count, void *requests, struct openmpi_status *statuses)
{
    int result = original_wait_all(count, requests, statuses);
    if (FTR_LIKELY(!result) || !statuses || !ftr_self)
        return result;
    const struct ftr_mpi_wait *wait = ftr_mpi_wait_in_progress(ftr_self);
    if (!wait || !ftr_mpi_wait_ignores_statuses(wait) || (size_t)wait->count != count ||
        !can_wait_again(wait, statuses))
        return result;
    result = original_wait_all(count, requests, NULL);
    overlooked = !result;
    if (overlooked)
        ftr_mpi_error_report(MPI_ERR_IN_STATUS, false, NULL);
    return result;
}

void ftr_mpi_redirect_wait_all(void)
{
    wait_all_function *functions = ftr_mpi_symbol("ompi_request_functions");
    original_wait_all = (wait_all_function)ftr_mpi_symbol("ompi_request_default_wait_all");
    for (int i = 0; functions && original_wait_all && i < OPENMPI_REQUEST_FUNCTIONS; i++)
        if (functions[i] == original_wait_all)
            __atomic_store_n(&functions[i], wait_all, __ATOMIC_RELEASE);
}

int ftr_mpi_raise_as_if_ignored(const struct ftr_mpi_wait *wait, bool testing)
{
    /* What both functions call after a failure: it frees the request and runs its handler. */
    int (*raise)(int, const MPI_Request *, const char *) =
        ftr_mpi_symbol("ompi_errhandler_request_invoke");
    bool is_raised = testing ? is_openmpi_release("5.0.10") : !overlooked;
    overlooked = false;
    if (!raise || !is_raised)
        return MPI_SUCCESS;
    return raise(wait->count, wait->requests, testing ? "MPI_Testall" : "MPI_Waitall")
               ? MPI_ERR_IN_STATUS
               : MPI_SUCCESS;
}

/* 4.2 is MPICH's first release for MPI 4.1. An Intel MPI for that version acts as it does. */
static bool is_mpich_from_4_2(void)
{
    int version = 0;
    int subversion = 0;
    PMPI(Get_version)(&version, &subversion);
    return (version > 4 || (version == 4 && subversion >= 1)) &&
           ftr_mpi_symbol("MPIR_Err_return_comm");
}

void ftr_mpi_free_as_if_ignored(const struct ftr_mpi_wait *wait, int code)
{
    if (!ftr_mpi_operation_failed(ftr_mpi_error_class(code)) || !is_mpich_from_4_2())
        return;
    for (int i = 0; i < wait->count; i++) {
        const struct ftr_mpi_request *request = wait->awaited[i].request;
        if (wait->requests[i] != ftr_mpi_request_null && request->function &&
            !(request->traits & FTR_MPI_PERSISTENT))
            PMPI(Request_free)((MPI_Request *)&wait->requests[i]);
    }
}

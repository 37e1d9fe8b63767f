/* The `error` event. */
#include "mpi/errhandler.h"
#include "mpi/errors.h"
#include "record/crash/report.h"
#include <errno.h>
#include <string.h>

/* A call's error is reported by a handler, or else when the call returns. */
static __thread uint64_t reported_call;

bool ftr_mpi_error_is_ours(void)
{
    return ftr_self && ftr_self->busy;
}

/* Or -1. A callback may return any number, and asking about an unknown one is an error of ours. */
static int class_of(int code)
{
    int class = -1;
    bool may_ask = code >= 0 && ftr_mpi_errors_can_be_asked_about();
    return may_ask && PMPI(Error_class)(code, &class) == MPI_SUCCESS ? class : -1;
}

/* The index of the request that failed in the wait or test in progress, or -1 if that is unsure.
 * Where statuses hold the errors, `code` becomes the request's own. */
static long find_failed_request(struct ftr_thread *thread, int *code)
{
    bool in_status = class_of(*code) == MPI_ERR_IN_STATUS;
    bool any_persistent = false;
    size_t active = 0;
    size_t freed = 0;
    long last_active = -1;
    long last_freed = -1;
    struct ftr_mpi_awaited awaited;
    for (size_t index = 0; ftr_mpi_awaited(thread, index, &awaited); index++) {
        if (!awaited.posted_by)
            continue;
        bool was_freed = *awaited.request == MPI_REQUEST_NULL;
        const MPI_Status *status = awaited.status;
        /* MPI_Waitsome has a status for each request that it completed, in order. Completing a
         * persistent one does not free it, so after one the count is unsure. */
        any_persistent |= awaited.made_at != awaited.posted_at;
        if (awaited.statuses_of_some && was_freed && !any_persistent)
            status = &awaited.statuses_of_some[freed];
        int own = status ? status->MPI_ERROR : MPI_SUCCESS;
        if (own != MPI_SUCCESS && (in_status ? own != MPI_ERR_PENDING : own == *code)) {
            *code = own;
            return (long)index;
        }
        active++;
        last_active = (long)index;
        if (was_freed) {
            freed++;
            last_freed = (long)index;
        }
    }
    if (freed == 1 && !any_persistent)
        return last_freed;
    return active == 1 ? last_active : -1;
}

static void put_request(struct ftr_thread *thread, long index)
{
    struct ftr_mpi_awaited awaited;
    if (index < 0 || !ftr_mpi_awaited(thread, (size_t)index, &awaited))
        return;
    ftr_put_key_word(thread, "request", &ftr_mpi_type_request, awaited.name);
    ftr_put_key_int(thread, "index", index);
    ftr_put_key_word(thread, "posted_by", FTR_TYPE(UINT), awaited.posted_by);
    ftr_put_key_word(thread, "posted_at", FTR_TYPE(SITE), awaited.posted_at);
}

static void put_call(struct ftr_thread *thread)
{
    const struct ftr_frame *call = thread->top;
    ftr_put_key_int(thread, "thread", thread->number);
    if (!call->site)
        return;
    ftr_put_key_name(thread, "function", call->site->function->name);
    ftr_put_key_word(thread, "id", FTR_TYPE(UINT), call->id);
    ftr_put_key_word(thread, "at", FTR_TYPE(SITE), call->site->number);
}

static void end_event(struct ftr_thread *thread, struct ftr_event event, bool fatal)
{
    ftr_put_key_word(thread, "fatal", FTR_TYPE(BOOL), fatal);
    ftr_put_backtrace(thread);
    if (fatal)
        ftr_put_activity(thread);
    ftr_event_end(thread, event);
    if (fatal)
        ftr_report_fatal(thread);
}

static void write_error(struct ftr_thread *thread, int code, bool fatal)
{
    if (!fatal && thread->top->site && reported_call == thread->top->id)
        return;
    reported_call = thread->top->id;
    int saved_errno = errno;
    long index = find_failed_request(thread, &code);
    int class = class_of(code);
    char message[FTR_MPI_MAX_MESSAGE] = "";
    int length = 0;
    if (class >= 0)
        PMPI(Error_string)(code, message, &length);

    struct ftr_event event = ftr_event_begin(thread, "error");
    if (class >= 0)
        ftr_put_key_word(thread, "class", &ftr_mpi_type_error, (uint64_t) class);
    ftr_put_key_int(thread, "code", code);
    if (*message)
        ftr_put_key_string(thread, "message", message);
    put_call(thread);
    put_request(thread, index);
    end_event(thread, event, fatal);
    errno = saved_errno;
}

void ftr_mpi_error_returned(struct ftr_thread *thread, int code)
{
    /* The tool interface has codes of its own, and programs probe it. */
    if (strncmp(thread->top->site->function->name, "MPI_T_", strlen("MPI_T_")) != 0)
        write_error(thread, code, false);
}

void ftr_mpi_error_report(int code, bool fatal)
{
    struct ftr_thread *thread = ftr_thread_acquire();
    if (!thread)
        return;
    write_error(thread, code, fatal);
    ftr_thread_release(thread);
}

int ftr_mpi_route_abort(ftr_mpi_fn_MPI_Abort real, MPI_Comm comm, int errorcode)
{
    static __thread bool reported;
    struct ftr_thread *thread = reported ? NULL : ftr_thread_acquire();
    if (thread) {
        reported = true;
        struct ftr_event event = ftr_event_begin(thread, "error");
        ftr_put_key_word(thread, "abort", FTR_TYPE(BOOL), true);
        ftr_put_key_int(thread, "code", errorcode);
        put_call(thread);
        end_event(thread, event, true);
        ftr_thread_release(thread);
    }
    return real(comm, errorcode);
}

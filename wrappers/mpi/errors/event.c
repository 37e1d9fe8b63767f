/* The `error` event. */
#include "mpi/call.h"
#include "mpi/errors/errhandler.h"
#include "mpi/errors/errors.h"
#include "record/acquire.h"
#include "record/crash/report.h"
#include <errno.h>
#include <string.h>

enum {
    BACKTRACES_PER_SITE = 8,
    COUNTED_SITES = 1024
};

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

/* Where statuses hold the errors, `code` becomes the request's own. */
static bool shows_failure(const MPI_Status *status, int class, int *code)
{
    int own = status ? status->MPI_ERROR : MPI_SUCCESS;
    if (own == MPI_SUCCESS || (class == MPI_ERR_IN_STATUS ? own == MPI_ERR_PENDING : own != *code))
        return false;
    *code = own;
    return true;
}

/* The index of the request that failed in the wait or test in progress, or -1 if that is unsure. */
static long find_failed_request(struct ftr_thread *thread, int *code)
{
    int class = class_of(*code);
    for (int number = 0; class >= 0 && ftr_mpi_operation_failed(class); number++) {
        const MPI_Status *status = NULL;
        long index = ftr_mpi_awaited_result(thread, number, &status);
        if (index < 0)
            break;
        if (!status || shows_failure(status, class, code))
            return index;
    }
    bool any_persistent = false;
    size_t active = 0;
    size_t freed = 0;
    long last_active = -1;
    long last_freed = -1;
    struct ftr_mpi_awaited awaited;
    for (size_t index = 0; ftr_mpi_awaited(thread, index, &awaited); index++) {
        if (!awaited.posted_by)
            continue;
        if (shows_failure(awaited.status, class, code))
            return (long)index;
        any_persistent |= awaited.made_at != awaited.posted_at; /* it would fail and not be freed */
        active++;
        last_active = (long)index;
        if (*awaited.request == MPI_REQUEST_NULL) {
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

/* A backtrace costs a hundred times what the rest of the event does, and programs may fail in a
 * loop. Sites that share a count only run out sooner. */
static bool takes_backtrace(const struct ftr_site *site)
{
    static _Atomic uint64_t errors[COUNTED_SITES];
    return errors[site ? site->number % COUNTED_SITES : 0]++ < BACKTRACES_PER_SITE;
}

static void end_event(struct ftr_thread *thread, struct ftr_event event, bool fatal)
{
    ftr_put_key_word(thread, "fatal", FTR_TYPE(BOOL), fatal);
    if (fatal || takes_backtrace(thread->top->site))
        ftr_put_backtrace(thread);
    if (fatal)
        ftr_put_activity(thread);
    ftr_event_end(thread, event);
    if (fatal)
        ftr_report_fatal(thread);
}

static void write_error(struct ftr_thread *thread, int code, bool fatal, const char *printed)
{
    if (!fatal && thread->top->site && reported_call == thread->top->id)
        return;
    reported_call = thread->top->id;
    int saved_errno = errno;
    int raised = code;
    long index = find_failed_request(thread, &code);
    int class = class_of(code);
    char message[FTR_MPI_MAX_MESSAGE] = "";
    int length = 0;
    if (printed && code == raised)
        memcpy(message, printed, strnlen(printed, sizeof message - 1));
    else if (class >= 0)
        PMPI(Error_string)(code, message, &length);
    for (char *end = strchr(message, '\0'); end > message && end[-1] == '\n';)
        *--end = '\0';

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
        write_error(thread, code, false, NULL);
}

void ftr_mpi_error_report(int code, bool fatal, const char *printed)
{
    struct ftr_thread *thread = ftr_thread_acquire();
    if (!thread)
        return;
    write_error(thread, code, fatal, printed);
    ftr_thread_release(thread);
}

int ftr_mpi_route_abort(ftr_real_MPI_Abort real, MPI_Comm comm, int errorcode)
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

#include "mpi/errors/event.h"

#include "mpi/errors/class.h"
#include "mpi/request/wait.h"
#include "record/acquire.h"
#include "record/crash/exception.h"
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

/* Gives -1 if the class is unknown. A callback may return any number, and MPI raises an error when
 * it is asked about one that is no code. */
static int class_of(int code)
{
    int class = -1;
    bool may_ask = code >= 0 && ftr_mpi_errors_can_be_asked_about();
    return may_ask && PMPI(Error_class)(code, &class) == MPI_SUCCESS ? class : -1;
}

/* Whether the status is that of the failed request. If so, `code` becomes the status's error. */
static bool shows_failure(const MPI_Status *status, int class, int *code)
{
    int own = status->MPI_ERROR;
    if (own == MPI_SUCCESS || (class == MPI_ERR_IN_STATUS ? own == MPI_ERR_PENDING : own != *code))
        return false;
    *code = own;
    return true;
}

/* Among the indices that a wait or test for any or some has stored. Gives -1 if none failed. */
static long failed_among_indices(const struct ftr_mpi_wait *wait, const char *roles, int class,
                                 int *code)
{
    bool some = ftr_has_word(roles, "some") && wait->outcount && wait->statuses;
    int count = some ? *wait->outcount : ftr_has_word(roles, "any");
    for (int i = 0; i < count && count <= wait->count && wait->indices; i++) {
        int index = wait->indices[i];
        if (index < 0 || index >= wait->count)
            break;
        if (!some || shows_failure(&wait->statuses[i], class, code))
            return index;
    }
    return -1;
}

/* The index of the request that failed in a wait or test with these roles, or -1 if unsure. */
static long find_failed_request(const struct ftr_mpi_wait *wait, const char *roles, int *code)
{
    int class = class_of(*code);
    bool has_indices = class >= 0 && ftr_mpi_operation_failed(class);
    long found = has_indices ? failed_among_indices(wait, roles, class, code) : -1;
    if (found >= 0)
        return found;
    bool status_for_each =
        wait->statuses && (ftr_has_word(roles, "one") || ftr_has_word(roles, "all"));
    bool any_persistent = false; /* such a request is not freed when it fails */
    size_t active = 0, freed = 0;
    long last_active = -1, last_freed = -1;
    for (long index = 0; index < wait->count; index++) {
        const struct ftr_mpi_request *request = wait->awaited[index].request;
        if (!request->posted_by)
            continue;
        if (status_for_each && shows_failure(&wait->statuses[index], class, code))
            return index;
        any_persistent |= request->base.site != request->posted_at;
        active++;
        last_active = index;
        if (wait->requests[index] == MPI_REQUEST_NULL) {
            freed++;
            last_freed = index;
        }
    }
    if (freed == 1 && !any_persistent)
        return last_freed;
    return active == 1 ? last_active : -1;
}

static void put_request(struct ftr_thread *thread, const struct ftr_mpi_wait *wait, long index)
{
    const struct ftr_mpi_request *request = wait->awaited[index].request;
    ftr_put_key_word(thread, "request", &ftr_mpi_type_request, request->base.name);
    ftr_put_key_int(thread, "index", index);
    ftr_put_key_word(thread, "posted_by", FTR_TYPE(UINT), request->posted_by);
    ftr_put_key_word(thread, "posted_at", FTR_TYPE(SITE), request->posted_at);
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
 * loop. Two sites may share a counter, and then get fewer backtraces. */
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
    const struct ftr_mpi_wait *wait = ftr_mpi_wait_in_progress(thread);
    long index = wait ? find_failed_request(wait, thread->top->site->function->roles, &code) : -1;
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
    if (index >= 0)
        put_request(thread, wait, index);
    end_event(thread, event, fatal);
    errno = saved_errno;
}

int ftr_mpi_failed(struct ftr_thread *thread, int code)
{
    /* The tool interface has codes of its own, and programs probe it. */
    if (strncmp(thread->top->site->function->name, "MPI_T_", strlen("MPI_T_")) != 0)
        write_error(thread, code, false, NULL);
    return ftr_mpi_error_class(code);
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
        ftr_put_handling(thread);
        end_event(thread, event, true);
        ftr_thread_release(thread);
    }
    return real(comm, errorcode);
}

#include "record/crash/exception.h"

#include "record/crash/cxx_exception.h"
#include "record/crash/guard.h"
#include "record/crash/shutdown.h"
#include "record/encoding/event.h"
#include "record/python/exception.h"
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static void put_cxx(struct ftr_thread *thread, const struct ftr_cxx_exception *exception)
{
    ftr_put_key_name(thread, "language", "cxx");
    ftr_put_exception(thread, exception->type, exception->message, strlen(exception->message));
}

void ftr_put_handling(struct ftr_thread *thread)
{
    struct ftr_cxx_exception *exception = ftr_pages(sizeof *exception);
    if (!exception)
        return;
    ftr_guard_run(ftr_cxx_exception_read, exception, FTR_STEP_SECONDS);
    if (exception->type[0]) {
        ftr_put_key(thread, "handling");
        ftr_put_map(thread);
        put_cxx(thread, exception);
        ftr_put_end(thread);
    } else {
        ftr_python_put_handling(thread, 0);
    }
    munmap(exception, sizeof *exception);
}

struct uncaught {
    const struct ftr_backtrace *trace;
    struct ftr_cxx_exception exception;
};

static void read_uncaught(void *argument)
{
    struct uncaught *uncaught = argument;
    if (ftr_cxx_is_terminating(uncaught->trace))
        ftr_cxx_exception_read(&uncaught->exception);
}

static void write_uncaught(void *argument)
{
    const struct uncaught *uncaught = argument;
    struct ftr_thread *own = ftr_thread_new_own();
    if (!own)
        return;
    struct ftr_event event = ftr_event_begin(own, "exception");
    put_cxx(own, &uncaught->exception);
    ftr_backtrace_put(own, uncaught->trace);
    ftr_put_key_word(own, "fatal", FTR_TYPE(BOOL), true);
    ftr_put_key_int(own, "thread", ftr_self ? ftr_self->number : -1);
    ftr_put_key_int(own, "tid", gettid());
    ftr_event_end(own, event);
}

void ftr_exception_write_uncaught(const struct ftr_backtrace *trace)
{
    struct uncaught *uncaught = ftr_process_is_traced() ? ftr_pages(sizeof *uncaught) : NULL;
    if (!uncaught)
        return;
    uncaught->trace = trace;
    /* If what() fails, the type is still known. */
    ftr_guard_run(read_uncaught, uncaught, FTR_STEP_SECONDS);
    if (uncaught->exception.type[0])
        ftr_guard_run(write_uncaught, uncaught, FTR_STEP_SECONDS);
    munmap(uncaught, sizeof *uncaught);
}

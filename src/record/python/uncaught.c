#include "record/python/uncaught.h"

#include "record/encoding/event.h"
#include "record/journal/journal.h"
#include "record/python/exception.h"
#include "record/python/exit.h"
#include "record/python/interpreter.h"
#include <errno.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_NOT_FATAL = 100 /* a program may lose a thread for each task that it runs */
};

typedef char *constructor(char *type, char *arguments, char *keywords);
typedef int audit_hook(const char *event, char *arguments, void *unused);

static constructor *real_make_hook_arguments;

static void write_event(struct ftr_thread *own, const char *exception, bool fatal)
{
    /* The text of mpi4py's exceptions comes from MPI, and that call is not the program's. */
    struct ftr_thread *self = ftr_self;
    bool was_busy = self && self->busy;
    if (self)
        self->busy = true;
    struct ftr_event event = ftr_event_begin(own, "exception");

    ftr_put_key_word(own, "fatal", FTR_TYPE(BOOL), fatal);
    ftr_put_key_int(own, "thread", self ? self->number : -1);
    ftr_put_key_int(own, "tid", gettid());
    ftr_python_put_exception(own, exception);
    ftr_event_end(own, event);
    ftr_journal_heartbeat(false);
    if (self)
        self->busy = was_busy;
}

/* A lock could deadlock with the GIL, so a thread that finds the spare state taken makes another.
 */
static void record(const char *exception, bool fatal)
{
    static struct ftr_thread *_Atomic spare;
    static _Atomic uint64_t not_fatal;
    int saved_errno = errno;
    if (ftr_python_is_fault(exception) && ftr_process_is_traced() &&
        (fatal || not_fatal++ < MAX_NOT_FATAL)) {
        struct ftr_thread *own = atomic_exchange(&spare, NULL);
        if (own || (own = ftr_thread_new_own()))
            write_event(own, exception, fatal);
        spare = own;
    }
    errno = saved_errno;
}

/* Python raises this event just before it calls sys.excepthook, with the hook and its arguments. A
 * C function may print an exception in that way and go on, but then Python code is running, or
 * Python is embedded. */
static int audit(const char *event, char *arguments, void *unused FTR_UNUSED)
{
    if (FTR_LIKELY(event[0] != 's' || strcmp(event, "sys.excepthook") != 0))
        return 0;
    bool fatal = ftr_python.is_the_program && gettid() == getpid() && !ftr_python_stack_hash();
    if (fatal)
        ftr_python_forget_exit();
    record(ftr_python_item(arguments, 2), fatal);
    return 0;
}

/* A thread's exception raises no audit event. But whichever hook gets it, `threading` first packs
 * it into an ExceptHookArgs. */
static char *make_hook_arguments(char *type, char *arguments, char *keywords)
{
    char *made = real_make_hook_arguments(type, arguments, keywords);
    if (made)
        record(ftr_python_item(made, 1), false);
    return made;
}

static void watch_threads(void)
{
    char *(*modules)(void) = FTR_PYTHON_API(modules, "PyImport_GetModuleDict");
    char *(*names_in)(char *) = FTR_PYTHON_API(names_in, "PyModule_GetDict");
    char *(*get)(char *, const char *) = FTR_PYTHON_API(get, "PyDict_GetItemString");
    char *module = modules && names_in && get ? get(modules(), "_thread") : NULL;
    char *names = module ? names_in(module) : NULL;
    char *type = names ? get(names, "_ExceptHookArgs") : NULL;
    if (!type || ftr_python_type_of(type) != ftr_python_type_of(ftr_python.code_type) ||
        !strstr(FTR_PY_POINTER(type, FTR_PY_TYPE_NAME), "ExceptHookArgs"))
        return;
    real_make_hook_arguments = FTR_PY_REPLACE(type, FTR_PY_TYPE_NEW, make_hook_arguments);
}

/* Runs with the GIL. */
static int set_up(void *unused FTR_UNUSED)
{
    int (*add_hook)(audit_hook *, void *) = FTR_PYTHON_API(add_hook, "PySys_AddAuditHook");
    void (*clear_error)(void) = FTR_PYTHON_API(clear_error, "PyErr_Clear");
    if (add_hook && clear_error) {
        add_hook(audit, NULL);
        clear_error();
        watch_threads();
        ftr_python_watch_for_exit();
        clear_error();
    }
    return 0;
}

void ftr_python_watch_for_uncaught(void)
{
    static _Atomic bool asked;
    if (asked)
        return;
    int (*is_running)(void) = FTR_PYTHON_API(is_running, "Py_IsInitialized");
    int (*call_later)(int (*)(void *), void *) = FTR_PYTHON_API(call_later, "Py_AddPendingCall");
    if (is_running && call_later && is_running() && ftr_python_stack_hash() &&
        !atomic_exchange(&asked, true))
        asked = call_later(set_up, NULL) == 0;
}

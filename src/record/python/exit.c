#include "record/python/exit.h"

#include "record/python/interpreter.h"
#include "record/runtime/state.h"
#include <pthread.h>
#include <string.h>
#include <unistd.h>

enum {
    TYPE_INIT = 296,
    FUNCTION_DEFINITION = 16, /* of a built-in function */
    TAKES_ARRAY = 0x80,       /* METH_FASTCALL */
};

typedef char *exit_function(char *module, char **arguments, size_t count);
typedef int initialiser(char *exception, char *arguments, char *keywords);
typedef void destructor(char *exception);

static exit_function *real_exit;
static initialiser *real_initialise;
static destructor *real_free;

/* Only the main thread changes these. */
static pthread_t main_thread;
static struct ftr_python_stack frames;
static _Atomic uint64_t hash; /* 0 unless `frames` is valid */
static const char *instance;  /* the SystemExit; before 3.12, sys.exit() does not make one yet */

static bool is_main_thread(void)
{
    return pthread_equal(pthread_self(), main_thread);
}

static void remember(const char *exception)
{
    hash = 0;
    instance = exception;
    if (!ftr_process_is_traced())
        return;
    ftr_python_stack_take(&frames, 0);
    for (size_t i = 0; i < frames.count; i++)
        frames.frames[i].mark = 0;
    hash = frames.count ? ~ftr_python_stack_hash() : 0;
}

static char *call_exit(char *module, char **arguments, size_t count)
{
    if (is_main_thread())
        remember(NULL);
    return real_exit(module, arguments, count);
}

static int initialise(char *exception, char *arguments, char *keywords)
{
    if (is_main_thread() && hash && !instance)
        instance = exception;
    else if (is_main_thread())
        remember(exception);
    return real_initialise(exception, arguments, keywords);
}

/* One that is freed while the script still runs has been caught. */
static void free_exception(char *exception)
{
    if (is_main_thread() && exception == instance && ftr_python_stack_hash())
        hash = 0;
    real_free(exception);
}

void ftr_python_watch_for_exit(void)
{
    char *(*from_sys)(const char *) = FTR_PYTHON_API(from_sys, "PySys_GetObject");
    char **type = ftr_python_symbol("PyExc_SystemExit");
    if (!ftr_python.is_the_program || !type || !from_sys || gettid() != getpid())
        return;
    main_thread = pthread_self();
    real_initialise = FTR_PY_REPLACE(*type, TYPE_INIT, initialise);
    real_free = FTR_PY_REPLACE(*type, FTR_PY_TYPE_DEALLOC, free_exception);

    const char *function = ftr_python.layout.minor < 12 ? from_sys("exit") : NULL;
    if (!function || ftr_python_type_of(function) != ftr_python_symbol("PyCFunction_Type"))
        return;
    struct {
        const char *name;
        exit_function *call;
        int flags;
    } *definition = (void *)FTR_PY_POINTER(function, FUNCTION_DEFINITION);
    if (strcmp(definition->name, "exit") == 0 && definition->flags == TAKES_ARRAY)
        real_exit = FTR_PY_REPLACE(&definition->call, 0, call_exit);
}

void ftr_python_forget_exit(void)
{
    hash = 0;
}

uint64_t ftr_python_frames_hash(void)
{
    uint64_t running = ftr_python_stack_hash();
    return FTR_LIKELY(running) || !hash || !is_main_thread() ? running : hash;
}

void ftr_python_frames_take(struct ftr_python_stack *stack, pid_t tid)
{
    ftr_python_stack_take(stack, tid);
    if (!stack->count && !stack->cut && hash && (tid ? tid == getpid() : is_main_thread()))
        *stack = frames;
}

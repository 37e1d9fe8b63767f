/* Sees Open MPI's fatal errors. Its predefined handlers are exported objects that point to exported
 * functions. Pointing them at functions that report and then call those leaves every handle,
 * reference count, inheritance rule, message and exit status as it was. */
#include "mpi/errors/event.h"
#include "mpi/errors/fatal.h"
#include "record/runtime/message.h"
#include <dlfcn.h>
#include <link.h>
#include <stdarg.h>

typedef void (*handler_function)(void *object, int *code, ...);

#define EACH_HANDLER(X)                                                                            \
    X(are_fatal_comm)                                                                              \
    X(are_fatal_win)                                                                               \
    X(are_fatal_file) X(are_fatal_instance) X(abort_comm) X(abort_win) X(abort_file)

static void report_and_die(handler_function original, void *object, int *code, va_list extras)
{
    const char *function = va_arg(extras, const char *);
    if (ftr_mpi_error_is_ours())
        return;
    ftr_mpi_error_report(code ? *code : MPI_ERR_OTHER, true, NULL);
    original(object, code, function, NULL);
}

#define DEFINE_HANDLER(name)                                                                       \
    static handler_function original_##name;                                                       \
    static void report_##name(void *object, int *code, ...)                                        \
    {                                                                                              \
        va_list extras;                                                                            \
        va_start(extras, code);                                                                    \
        report_and_die(original_##name, object, code, extras);                                     \
        va_end(extras);                                                                            \
    }
EACH_HANDLER(DEFINE_HANDLER)

static const struct {
    const char *symbol;
    handler_function *original, reporting;
} handlers[] = {
#define LIST_HANDLER(name) {"ompi_mpi_errors_" #name "_handler", &original_##name, report_##name},
    EACH_HANDLER(LIST_HANDLER)};

/* The object's layout is private, so its words are searched. True if any now leads here. */
static bool redirect(const char *predefined)
{
    handler_function *words = ftr_mpi_symbol(predefined);
    Dl_info info;
    const ElfW(Sym) *symbol = NULL;
    if (!words || !dladdr1(words, &info, (void **)&symbol, RTLD_DL_SYMENT) || !symbol)
        return false;
    bool redirected = false;
    for (size_t h = 0; h < FTR_COUNT(handlers); h++) {
        handler_function original = (handler_function)ftr_mpi_symbol(handlers[h].symbol);
        *handlers[h].original = original;
        for (size_t i = 0; original && i < symbol->st_size / sizeof *words; i++) {
            if (words[i] == original)
                __atomic_store_n(&words[i], handlers[h].reporting, __ATOMIC_RELEASE);
            redirected |= words[i] == handlers[h].reporting;
        }
    }
    return redirected;
}

void ftr_mpi_redirect_fatal_handlers(void)
{
    static const char fatal[] = "ompi_mpi_errors_are_fatal";
    if (ftr_mpi_symbol(fatal) && !redirect(fatal))
        ftr_print_message("this Open MPI's fatal errors cannot be seen, so they get no report");
    redirect("ompi_mpi_errors_abort");
}
